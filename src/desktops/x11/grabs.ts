import { encloses } from "../../geometry/rect.js";
import type { Scene, Surface } from "../desktop.js";
import { processName } from "../../base/processes.js";
import type { KeyboardGrab } from "./grab-watcher.js";

/** What takes the keys in the windows' stead. Null for a grab by the focused app, or by any app for its own menu. */
export function foreignGrab(grab: KeyboardGrab | null, { surfaces }: Scene): string | null {
  if (!grab || grab.byHeldKey || grab.holder === "focused") return null;
  const { holder } = grab;
  const popups = surfaces.filter(({ kind, visible }) => kind === "popup" && visible);
  const focused = focusedPid(surfaces);
  if (holder === null) {
    // Toolkits do not grab for the root window, but a menu may have been open when the service started.
    return popups.some(({ pid }) => pid !== null && pid === focused) ? null : "a program that has grabbed the keyboard";
  }
  const popup = popups.find(({ pid }) => pid === holder);
  const owner = surfaces.find(({ kind, pid }) => kind !== "popup" && pid === holder);
  if (holder === focused || (popup && owner)) return null;
  return owner?.app || popup?.app || processName(holder) || "a program that has grabbed the keyboard";
}

/** Any screen locker grabs the keyboard, and covers a monitor with a window that the window manager does not manage. */
export function looksLocked({ holder }: KeyboardGrab, { surfaces, monitors }: Scene): boolean {
  const focused = focusedPid(surfaces);
  return surfaces.some(
    ({ kind, visible, pid, bounds }) =>
      kind === "popup" &&
      visible &&
      (pid === null || pid !== focused) &&
      (typeof holder !== "number" || holder !== focused) &&
      monitors.some((monitor) => encloses(bounds, monitor.bounds)),
  );
}

/** Without a window manager, a locker's own window may have the focus. */
function focusedPid(surfaces: readonly Surface[]): number | null {
  return surfaces.find(({ kind, focused }) => focused && kind !== "popup")?.pid ?? null;
}
