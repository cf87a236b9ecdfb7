import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { messageOf, TruepointError } from "../../contract/errors.js";

/** The cursor is off while this file exists. */
const fileOf = (env: NodeJS.ProcessEnv): string =>
  join(env.XDG_CONFIG_HOME || join(homedir(), ".config"), "truepoint", "cursor-off");

export const cursorIsOn = (env: NodeJS.ProcessEnv): boolean => !existsSync(fileOf(env));

export function setCursor(env: NodeJS.ProcessEnv, on: boolean): void {
  const file = fileOf(env);
  try {
    if (on) return rmSync(file, { force: true });
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, "");
  } catch (cause) {
    throw new TruepointError("platform", `The setting cannot be kept: ${messageOf(cause)}`, {
      fix: `Make ${dirname(file)} a folder that you may write to.`,
      cause,
    });
  }
}
