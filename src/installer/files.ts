import {
  accessSync,
  chmodSync,
  constants,
  existsSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join, resolve } from "node:path";

/** Null when there is no such file. Latin-1 carries every byte through an edit, whatever the file's encoding is. */
export function readBytes(path: string): string | null {
  return existsSync(path) ? readFileSync(path, "latin1") : null;
}

export function bytesOf(content: string | Buffer): string {
  return Buffer.from(content).toString("latin1");
}

export function linkAt(path: string): string | null {
  try {
    return readlinkSync(path);
  } catch {
    return null;
  }
}

/** Where a write to `path` lands, also through a link whose target is yet to be made. */
export function destination(path: string, hops = 40): string {
  const link = linkAt(path);
  return link === null || hops === 0 ? path : destination(resolve(realpathSync(dirname(path)), link), hops - 1);
}

/** The folders that have to be made for this one to exist, outermost first. */
export function missingFolders(folder: string): string[] {
  return existsSync(folder) ? [] : [...missingFolders(dirname(folder)), folder];
}

/** Why the file cannot be replaced, as one that Nix manages cannot; null if it can. */
export function unwritable(path: string): string | null {
  const target = destination(path);
  const [missing] = missingFolders(dirname(target));
  if (missing !== undefined && linkAt(missing) !== null) return `lies under ${missing}, which is a broken link`;
  const folder = dirname(missing ?? target);
  if (!statSync(folder).isDirectory()) return `lies under ${folder}, which is not a folder`;
  if (target !== path && !existsSync(dirname(target))) return "is a link into a folder that does not exist";
  if (linkAt(target) !== null) return "is a link to itself";
  const file = statSync(target, { throwIfNoEntry: false });
  if (file && !file.isFile()) return "is not a plain file";
  const writable = mayUse(folder, constants.W_OK) && (!file || mayUse(target, constants.W_OK | constants.R_OK));
  return writable && (!file || file.mode & 0o200) ? null : "is read-only";
}

function mayUse(path: string, mode: number): boolean {
  try {
    accessSync(path, mode);
    return true;
  } catch {
    return false;
  }
}

/** The name is always the same, so that the next run clears what an interrupted one left. */
export function scratchFor(path: string): string {
  return join(dirname(path), `.${basename(path)}.truepoint-new`);
}

/** Replaces what is at `path` itself, a link included, in one step. */
export function replaceFile(path: string, bytes: string, mode: number): void {
  const scratch = scratchFor(path);
  rmSync(scratch, { force: true });
  writeFileSync(scratch, bytes, { encoding: "latin1", mode, flag: "wx", flush: true });
  chmodSync(scratch, mode);
  renameSync(scratch, path);
}

/** Changes a file's content, and keeps its mode and every link to it. */
export function rewriteFile(path: string, bytes: string): void {
  const target = destination(path);
  const file = statSync(target, { throwIfNoEntry: false });
  // A rename would part the file from its other names.
  if (file && file.nlink > 1) writeFileSync(target, bytes, { encoding: "latin1", flush: true });
  else replaceFile(target, bytes, file ? file.mode & 0o7777 : 0o644);
}
