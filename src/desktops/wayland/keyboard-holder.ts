import { commandLineOf, isOurs, processesNamed, processIds, processName } from "../../base/processes.js";
import { asksForPassword, launchers, passwordPromptOf, promptProgram } from "../apps/launchers.js";
import { runsOnDisplay } from "./display.js";

/** With one of these, a launcher keeps running while it is hidden. */
const serviceArguments = ["--gapplication-service", "daemon"];

/** The password prompt or the launcher whose process runs on this display, in the words of a scene's `grab`. */
export function knownKeyboardHolder(env: Record<string, string>): string | null {
  const nameOf = (pid: number): string => processName(pid) ?? "a program";
  const running = processesNamed([...launchers.keys()]);
  const prompt = [
    ...running.filter(asksForPassword),
    ...processIds().filter((pid) => promptProgram.test(nameOf(pid)) && isOurs(pid)),
  ].find((pid) => runsOnDisplay(pid, env) ?? true);
  if (prompt !== undefined) return passwordPromptOf(nameOf(prompt));
  const launcher = running.find(
    (pid) => runsOnDisplay(pid, env) && !commandLineOf(pid).some((word) => serviceArguments.includes(word)),
  );
  return launcher === undefined ? null : nameOf(launcher);
}
