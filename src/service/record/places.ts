import { join } from "node:path";
import { stateHome } from "../../base/xdg.js";
import type { DesktopAddress } from "../../desktops/discovery/address.js";

/** Where a service with these variables keeps the record. It outlasts the desktop. */
export const recordFolder = (env: NodeJS.ProcessEnv): string => join(stateHome(env), "truepoint");

/** Where a reader looks. A shell may set `XDG_STATE_HOME` for itself, while a service has the desktop's variables. */
export function recordFolders(env: NodeJS.ProcessEnv): string[] {
  return [...new Set([env, { HOME: env.HOME }].map(recordFolder))];
}

/** What the record calls a desktop: the name of an agent's own, or else that of its display. */
export const recordedName = ({ id, name }: DesktopAddress): string => name ?? id;
