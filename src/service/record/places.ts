import { join } from "node:path";
import { stateHome } from "../../base/xdg.js";
import type { DesktopAddress } from "../../desktops/discovery/address.js";
import { ownDesktopAt } from "../../desktops/own/folders.js";
import { readRecord } from "../../desktops/own/record.js";

/** Where a service with these variables keeps the record. It is the person's folder, which outlasts an agent's desktop. */
export function recordFolder(env: NodeJS.ProcessEnv): string {
  const runtime = env.XDG_RUNTIME_DIR ?? "";
  const own = ownDesktopAt(runtime) === null ? null : readRecord(runtime);
  return join(stateHome(own?.inherited ?? env), "truepoint");
}

/** Where a reader looks. A shell may set `XDG_STATE_HOME` for itself, while a service has the desktop's variables. */
export function recordFolders(env: NodeJS.ProcessEnv): string[] {
  return [...new Set([env, { HOME: env.HOME }].map(recordFolder))];
}

/** What the record calls a desktop: the name of an agent's own, or else that of its display. */
export const recordedName = ({ id, name }: DesktopAddress): string => name ?? id;
