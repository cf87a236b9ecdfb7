import type { Desktop } from "../desktops/desktop.js";

const apartMs = 1000;
const lastStirs = new WeakMap<Desktop, number>();

/** An action is not input, so the screen would lock in the middle of a run. Nothing is held, so nothing has to end. */
export function keepAwake(desktop: Desktop): void {
  if (performance.now() - (lastStirs.get(desktop) ?? -Infinity) < apartMs) return;
  lastStirs.set(desktop, performance.now());
  // Without input the act has said so already.
  desktop.stir().catch(() => {});
}
