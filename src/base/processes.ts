import { readlinkSync, statSync } from "node:fs";
import { listFolder, readText } from "./files.js";

export function processIds(): number[] {
  return listFolder("/proc").map(Number).filter(Number.isInteger);
}

export function isOurs(pid: number): boolean {
  // The folder belongs to root when the process has capabilities, so it cannot be asked.
  return Number(/^Uid:\s+(\d+)/m.exec(readText(`/proc/${pid}/status`) ?? "")?.[1]) === process.getuid?.();
}

/** The kernel cuts it at 15 characters. Nix runs `name` as `.name-wrapped`. */
export function processName(pid: number): string | null {
  const name = readText(`/proc/${pid}/comm`)?.trimEnd();
  return name?.replace(/^\.(.+?)(-w[a-z]*|-)?$/, "$1") ?? null;
}

/** R is running, S sleeping, Z dead but not yet reaped. `task` is a pid or `pid/task/tid`. */
export function processState(task: number | string): string | null {
  const stat = readText(`/proc/${task}/stat`);
  return stat?.charAt(stat.lastIndexOf(")") + 2) ?? null;
}

/** A process, its children, and theirs. */
export function withDescendants(pid: number): number[] {
  const lists = listFolder(`/proc/${pid}/task`).map((thread) => readText(`/proc/${pid}/task/${thread}/children`) ?? "");
  return [pid, ...(lists.join(" ").match(/\d+/g) ?? []).flatMap((child) => withDescendants(Number(child)))];
}

/** A process, its parent, and so on up. */
export function ancestorsOf(pid: number): number[] {
  const parent = Number(/^PPid:\s+(\d+)/m.exec(readText(`/proc/${pid}/status`) ?? "")?.[1]);
  return [pid, ...(parent > 0 ? ancestorsOf(parent) : [])];
}

/** Our user's live processes that have one of these names. */
export function processesNamed(names: readonly string[]): number[] {
  const wanted = new Set(names.map((name) => name.slice(0, 15)));
  return processIds().filter((pid) => wanted.has(processName(pid) ?? "") && isOurs(pid) && processState(pid) !== "Z");
}

/** The named variables, as they were when the process started. */
export function variablesOf(pid: number, names: readonly string[]): Record<string, string> {
  const all = Object.entries(parseVariables((readText(`/proc/${pid}/environ`) ?? "").split("\0")));
  return Object.fromEntries(all.filter(([name, value]) => names.includes(name) && value !== ""));
}

/** What its descriptors lead to. None for a process whose descriptors are not ours to see. */
export function openFilesOf(pid: number): string[] {
  return listFolder(`/proc/${pid}/fd`).flatMap((descriptor) => {
    try {
      return readlinkSync(`/proc/${pid}/fd/${descriptor}`);
    } catch {
      return [];
    }
  });
}

export function hasOpen(pid: number, path: string): boolean {
  return openFilesOf(pid).includes(path);
}

/** The kernel takes up to 20 ms to list its locks. */
export function lockHolder(path: string): number | null {
  const file = statSync(path, { throwIfNoEntry: false });
  if (!file) return null;
  const locks = [...(readText("/proc/locks") ?? "").matchAll(/FLOCK +\w+ +WRITE +(\d+) +(\w+):(\w+):(\d+)/g)]
    .map(([, pid, major = "", minor = "", inode]) => ({
      pid: Number(pid),
      device: deviceNumber(Number.parseInt(major, 16), Number.parseInt(minor, 16)),
      inode: Number(inode),
    }))
    .filter((lock) => lock.inode === file.ino && lock.pid > 0);
  // On btrfs and overlayfs, stat names another device than the list of locks does.
  return (locks.find((lock) => lock.device === file.dev) ?? (locks.length === 1 ? locks[0] : undefined))?.pid ?? null;
}

function deviceNumber(major: number, minor: number): number {
  return (minor & 0xff) + major * 0x100 + (minor >>> 8) * 0x100000;
}

/** The program, and then its arguments. */
export function commandLineOf(pid: number): string[] {
  return (readText(`/proc/${pid}/cmdline`) ?? "").split("\0").filter((word) => word !== "");
}

/** All the variables that a process started with. Null where it is gone, another user's, or has capabilities. */
export function environmentOf(pid: number): Record<string, string> | null {
  const text = isOurs(pid) ? readText(`/proc/${pid}/environ`) : null;
  return text ? parseVariables(text.split("\0")) : null;
}

/** From entries of the form `NAME=value`. */
export function parseVariables(entries: readonly string[]): Record<string, string> {
  const matches = entries.map((entry) => /^([^=]+)=(.*)$/s.exec(entry));
  return Object.fromEntries(matches.flatMap((match) => (match ? [match.slice(1)] : [])));
}
