import { processesNamed } from "../../base/processes.js";
import { runsOnDisplay } from "./display.js";

/** Programs that run only while they hold the lock. */
const lockers = ["swaylock", "swaylock-plugin", "swaylock-effects", "gtklock", "hyprlock", "waylock"];

export function lockerRuns(env: Record<string, string>): boolean {
  return processesNamed(lockers).some((pid) => runsOnDisplay(pid, env) ?? true);
}
