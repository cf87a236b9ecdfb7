import type { Monitor, Place } from "../../../protocol.js";
import type { Supervisor } from "../../supervisor.js";
import { expectAt, placeMonitors, type PlacedMonitor } from "../desktop.js";
import { call, evaluate } from "./shell.js";

type Mode = [id: string, width: number, height: number, rate: number, preferredScale: number, scales: number[]];
type Output = [names: [connector: string], modes: Mode[]];

const displayConfig = [
  "org.gnome.Mutter.DisplayConfig",
  "/org/gnome/Mutter/DisplayConfig",
  "org.gnome.Mutter.DisplayConfig",
];

/** Takes an output from `free`, and returns one logical monitor as `busctl` spells it. */
function assign(monitor: PlacedMonitor, primary: boolean, free: Output[]): unknown[] {
  const { width, height, x, y, transform } = monitor;
  const index = free.findIndex(([, [mode]]) => mode?.[1] === width && mode[2] === height);
  const [output] = index < 0 ? [] : free.splice(index, 1);
  const mode = output?.[1][0];
  if (!output || !mode) {
    throw new Error(`GNOME has no free monitor of ${width}x${height}. List it in the start option virtualMonitors.`);
  }
  const scale = mode[5].find((supported) => Math.abs(supported - monitor.scale) < 0.001);
  if (!scale)
    throw new Error(`At ${width}x${height} GNOME offers the scales ${mode[5].join(", ")}, not ${monitor.scale}.`);
  return [x, y, scale, transform, primary, 1, output[0][0], mode[0], 0];
}

export async function setMonitors(supervisor: Supervisor, monitors: Monitor[], physical: boolean): Promise<void> {
  const placed = placeMonitors(monitors, !physical);
  const [serial, outputs] = await call<[number, Output[]]>(supervisor, ...displayConfig, "GetCurrentState");
  const logical = placed.flatMap((monitor, index) => assign(monitor, index === 0, outputs));
  const temporarily = 1;
  const values = [serial, temporarily, placed.length, ...logical, 1, "layout-mode", "u", physical ? 2 : 1];
  await call(supervisor, ...displayConfig, "ApplyMonitorsConfig", "uua(iiduba(ssa{sv}))a{sv}", ...values.map(String));
  await supervisor.until("GNOME's monitors to change", async () => {
    const now = await evaluate<Required<Place>[]>(
      supervisor,
      "return Main.layoutManager.monitors.map(({ x, y, width, height }) => ({ x, y, width, height }));",
    );
    return (
      now.length === placed.length &&
      placed.every(({ x, y, extent }) =>
        now.some((each) => each.x === x && each.y === y && expectAt(each, { x, y, ...extent })),
      )
    );
  });
}
