import type { Monitor } from "../../../protocol.js";
import type { Supervisor } from "../../supervisor.js";
import { placeMonitors } from "../desktop.js";

/** Xvfb's screen can shrink from the size that it starts with, but never grow past it. */
export const largestScreen = { width: 4096, height: 2400 };

export async function setMonitors(supervisor: Supervisor, monitors: Monitor[]): Promise<void> {
  const placed = placeMonitors(monitors);
  if (placed.some(({ scale, transform, x, y }) => scale !== 1 || transform !== 0 || x < 0 || y < 0)) {
    throw new Error(
      "Xvfb's monitors have no scale, rotation or negative position. Scale an app with GDK_SCALE or QT_SCALE_FACTOR.",
    );
  }
  const right = Math.max(...placed.map(({ x, width }) => x + width));
  const bottom = Math.max(...placed.map(({ y, height }) => y + height));
  const mode = `${right}x${bottom}`;
  if (right > largestScreen.width || bottom > largestScreen.height) {
    throw new Error(`The monitors must fit in ${largestScreen.width}x${largestScreen.height}, but need ${mode}.`);
  }

  const xrandr = (...args: (string | number)[]): Promise<string> => supervisor.run("xrandr", ...args.map(String));
  for (const [name] of (await xrandr("--listmonitors")).matchAll(/LAB-\d+/g)) await xrandr("--delmonitor", name);
  if (!(await xrandr()).includes(`  ${mode} `)) {
    await xrandr(
      "--newmode",
      mode,
      (right * bottom * 60) / 1e6,
      right,
      right,
      right,
      right,
      bottom,
      bottom,
      bottom,
      bottom,
    );
    await xrandr("--addmode", "screen", mode);
  }
  await xrandr("--output", "screen", "--mode", mode);
  if (placed.length === 1) return;
  for (const [index, { width, height, x, y }] of placed.entries()) {
    const millimetres = (pixels: number): number => Math.round((pixels * 25.4) / 96);
    const geometry = `${width}/${millimetres(width)}x${height}/${millimetres(height)}+${x}+${y}`;
    await xrandr("--setmonitor", `LAB-${index + 1}`, geometry, index === 0 ? "screen" : "none");
  }
}
