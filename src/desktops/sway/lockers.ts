import { resolve } from "node:path";
import { waylandPath } from "../lifeline.js";
import { processesNamed, variablesOf } from "../processes.js";

/** Programs that run only while they hold the lock. */
const lockers = ["swaylock", "swaylock-plugin", "swaylock-effects", "gtklock", "hyprlock", "waylock"];

export function lockerRuns(env: Record<string, string>): boolean {
  return processesNamed(lockers).some((pid) => {
    const theirs = variablesOf(pid, ["XDG_RUNTIME_DIR", "WAYLAND_DISPLAY"]);
    // A setuid locker hides its variables, and is then taken to be ours.
    if (!theirs.WAYLAND_DISPLAY) return true;
    return resolve(theirs.XDG_RUNTIME_DIR ?? "", theirs.WAYLAND_DISPLAY) === waylandPath(env);
  });
}
