import { resolve } from "node:path";
import { waylandPath } from "./socket.js";
import { variablesOf } from "../../base/processes.js";

/** Whether a process was started on this Wayland display; null if it does not show, as a setuid program hides its variables. */
export function runsOnDisplay(pid: number, env: Record<string, string>): boolean | null {
  const theirs = variablesOf(pid, ["XDG_RUNTIME_DIR", "WAYLAND_DISPLAY"]);
  if (!theirs.WAYLAND_DISPLAY) return null;
  return resolve(theirs.XDG_RUNTIME_DIR ?? "", theirs.WAYLAND_DISPLAY) === waylandPath(env);
}
