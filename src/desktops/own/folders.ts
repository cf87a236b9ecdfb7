// Where the agent's own desktops are kept. Each has a runtime directory of its own, inside the person's, so a search for
// sockets in either finds nothing of the other.
import { existsSync, lstatSync } from "node:fs";
import { join, resolve } from "node:path";
import { listFolder } from "../../base/files.js";
import { TruepointError } from "../../contract/errors.js";

/** The length keeps its sockets' paths within the kernel's 107 bytes. */
const validName = /^[a-z\d][\w-]{0,23}$/i;
const ownRuntime = /^(.*)\/truepoint\/desktops\/([\w-]+)$/s;

export function checkedName(name: unknown): string {
  if (typeof name === "string" && validName.test(name)) return name;
  throw new TruepointError("invalid_arguments", `${JSON.stringify(name)} cannot be a desktop's name.`, {
    fix: "Use 1 to 24 ASCII letters, digits, dashes and underscores, and begin with a letter or a digit.",
  });
}

/** The name of the own desktop whose runtime directory this is, or null. */
export function ownDesktopAt(runtime: string | undefined): string | null {
  return ownRuntime.exec(runtime ?? "")?.[2] ?? null;
}

/** The person's runtime directory, even for a caller that runs on an own desktop. A server or a CI job may have none. */
export function personsRuntime({ XDG_RUNTIME_DIR: given }: NodeJS.ProcessEnv): string {
  if (given) return ownRuntime.exec(given)?.[1] ?? resolve(given);
  const uid = process.getuid?.();
  if (existsSync(`/run/user/${uid}`)) return `/run/user/${uid}`;
  const folder = `/tmp/truepoint-${uid}`;
  const found = lstatSync(folder, { throwIfNoEntry: false });
  if (!found || (found.isDirectory() && found.uid === uid && (found.mode & 0o022) === 0)) return folder;
  throw new TruepointError("permission_denied", `${folder} is not a folder that only you can write to.`, {
    fix: "Remove it, or set XDG_RUNTIME_DIR to a private folder.",
  });
}

const parentFolder = (env: NodeJS.ProcessEnv): string => join(personsRuntime(env), "truepoint/desktops");

/** That desktop's runtime directory. */
export function desktopFolder(env: NodeJS.ProcessEnv, name: unknown): string {
  return join(parentFolder(env), checkedName(name));
}

/** Those of the desktops that run, are starting, or have crashed. */
export function desktopFolders(env: NodeJS.ProcessEnv): string[] {
  const parent = parentFolder(env);
  const names = listFolder(parent).filter((name) => validName.test(name));
  return names.sort().map((name) => join(parent, name));
}

export const keeperSocket = (folder: string): string => join(folder, "keeper.sock");
