// The sockets that a desktop's programs make outside its folders, such as the X server's and LibreOffice's in /tmp. A
// program that is killed leaves them there.
import { lstat, rm } from "node:fs/promises";
import { readText } from "../base/files.js";
import { openFilesOf } from "../base/processes.js";
import { isListening } from "../desktops/discovery/sockets.js";

/** The paths of the Unix sockets that these processes have bound. */
export function socketsOf(pids: readonly number[]): string[] {
  const open = new Set(pids.flatMap(openFilesOf));
  const bound = [...(readText("/proc/net/unix") ?? "").matchAll(/^(?:\S+ +){6}(\d+) (\/.*)$/gm)];
  return bound.flatMap(([, inode, path = ""]) => (open.has(`socket:[${inode}]`) ? path : []));
}

export async function isSocket(path: string): Promise<boolean> {
  const file = await lstat(path).catch(() => null);
  return file !== null && file.isSocket() && file.uid === process.getuid?.();
}

/** Another program may have taken the path since. */
export async function removeDeadSocket(path: string): Promise<void> {
  if ((await isSocket(path)) && !(await isListening(path))) await rm(path, { force: true });
}
