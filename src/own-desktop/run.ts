import { basename, resolve } from "node:path";
import { TruepointError } from "../contract/errors.js";
import { requireRunning } from "../desktops/own/record.js";
import { takeTag } from "../desktops/own/tag.js";
import { Host } from "../installer/host.js";
import { replaceProcess } from "../service/restart.js";
import { launcherScript } from "../setup/own-desktop/launchers.js";
import { optionsFor } from "../setup/own-desktop/options.js";

/** Makes this process a program on that desktop, so the streams, the signals and the exit status are the program's own. */
export async function runOnDesktop(
  env: NodeJS.ProcessEnv,
  name: string,
  [command = "", ...args]: string[],
): Promise<never> {
  const { inherited, variables, profile, tag } = await requireRunning(env, name);
  const person = new Host({ ...inherited, PATH: `${env.PATH ?? ""}:${inherited.PATH}` });
  const program = person.which(command.includes("/") ? resolve(command) : command);
  if (!program) {
    throw new TruepointError("no_match", `${JSON.stringify(command)} is not a program that can be run.`, {
      fix: "Give a program's name or path, and each of its arguments as a word of its own.",
    });
  }
  const options = optionsFor(person, profile, { id: basename(program), program });
  takeTag(tag);
  const script = options ? launcherScript(program, options) : 'exec "$0" "$@"';
  return replaceProcess(["/bin/sh", "-c", script, program, ...args], {
    ...variables,
    ...(env.TERM && { TERM: env.TERM }),
  });
}
