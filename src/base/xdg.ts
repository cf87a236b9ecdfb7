import { homedir } from "node:os";
import { isAbsolute, join, resolve } from "node:path";

/** The folder that a variable names. The XDG specification has an empty or relative value ignored. */
export function folderOr(value: string | undefined, fallback: string): string {
  return value && isAbsolute(value) ? resolve(value) : fallback;
}

export function stateHome(env: NodeJS.ProcessEnv): string {
  return folderOr(env.XDG_STATE_HOME, join(folderOr(env.HOME, homedir()), ".local/state"));
}
