import type { Monitor, Place } from "../../../protocol.js";
import type { Supervisor } from "../../supervisor.js";
import { expectAt, type PlacedMonitor, placeMonitors } from "../desktop.js";
import type { Evaluate } from "./script.js";

interface Screen extends Required<Place> {
  name: string;
}

const rotations = ["none", "left", "inverted", "right"];

export const listScreens = (evaluate: Evaluate): Promise<Screen[]> =>
  evaluate(
    `return workspace.screens.map(({ name, geometry: { x, y, width, height } }) => ({ name, x, y, width, height }));`,
  );

/** Sets all but the modes. `names` are those of all outputs, of which the first are used and the rest turned off. */
export async function configureOutputs(
  supervisor: Supervisor,
  evaluate: Evaluate,
  names: string[],
  monitors: Monitor[],
): Promise<PlacedMonitor[]> {
  if (monitors.length > names.length) throw new Error(`KWin has ${names.length} monitors: see virtualMonitors.`);
  const placed = placeMonitors(monitors);
  const settings = names.flatMap((name, index) => {
    const monitor = placed[index];
    const wanted = monitor
      ? [
          "enable",
          `scale.${monitor.scale}`,
          `position.${monitor.x},${monitor.y}`,
          `rotation.${rotations[monitor.transform]}`,
        ]
      : ["disable"];
    return wanted.map((setting) => `output.${name}.${setting}`);
  });
  await supervisor.until("KWin's monitors to change", async () => {
    await supervisor.run("kscreen-doctor", ...settings);
    const screens = await listScreens(evaluate);
    return (
      screens.length === placed.length &&
      placed.every(({ x, y, extent }, index) => {
        const screen = screens.find(({ name }) => name === names[index]);
        return screen && expectAt(screen, { x, y, ...extent });
      })
    );
  });
  return placed;
}
