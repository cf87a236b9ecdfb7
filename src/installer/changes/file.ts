import { createHash } from "node:crypto";
import { renameSync, rmSync, statSync, symlinkSync } from "node:fs";
import { dirname } from "node:path";
import { bytesOf, destination, linkAt, readBytes, replaceFile, rewriteFile, scratchFor, unwritable } from "../files.js";
import type { Host } from "../host.js";
import { entryFor, type EntryOf } from "../record.js";
import { type Change, done, type KeptNote, left } from "./change.js";

type FileEntry = EntryOf<"file">;

const hash = (bytes: string): string => createHash("sha256").update(bytes, "latin1").digest("hex");

/** A file that is ours as a whole. One that is in its way is put in the record, and comes back on uninstall. */
export function ownFile(
  host: Host,
  path: string,
  content: string | Buffer,
  { mode = 0o644, root = false } = {},
): Change {
  const bytes = bytesOf(content);
  return (record) => {
    const entry = entryFor(record, "file", path);
    const obstacle = root ? null : unwritable(path);
    if (obstacle && obstacle !== "is read-only") return left(`${path} ${obstacle}. Move it away, and run setup again.`);
    const current = readBytes(path);
    if (current === bytes) return done;
    if (obstacle) return left(`${path} ${obstacle}. Make it writable, and run setup again.`);

    const ours = current !== null && entry !== undefined && entry.written.includes(hash(current));
    if (entry && !ours && current !== null && !isAsBefore(entry)) {
      return left(`You have edited ${path}. To get this release's version, delete it and run setup again.`);
    }
    const before = entry ? entry.before : contentOf(path);
    return {
      state: "due",
      what: `${current === null ? "create" : ours ? "update" : "replace"} ${path}`,
      undo: { kind: "file", path, root, written: [...new Set([...(entry?.written ?? []), hash(bytes)])], before },
      folder: root ? undefined : dirname(path),
      make() {
        if (root) return replaceAsRoot(host, path, bytes, mode);
        return ours ? rewriteFile(path, bytes) : replaceFile(path, bytes, mode);
      },
    };
  };
}

export async function undoFile(host: Host, entry: FileEntry): Promise<KeptNote> {
  const { path, root, before, written } = entry;
  const remove = async (file: string): Promise<void> => {
    if (contentOf(file) !== null) await (root ? host.asRoot(["rm", "-f", file]) : rmSync(file));
  };
  await remove(scratchFor(destination(path)));
  await remove(scratchFor(path));
  const current = readBytes(path);
  if (isAsBefore(entry) || current === null) return null;
  if (!written.includes(hash(current))) return `${path} stays, because you have edited it.`;

  if (before === null) await remove(path);
  else if ("content" in before) {
    await (root
      ? replaceAsRoot(host, path, before.content, before.mode)
      : replaceFile(path, before.content, before.mode));
  } else if (root) await host.asRoot(["ln", "-sfn", "--", before.link, path]);
  else {
    symlinkSync(before.link, scratchFor(path));
    renameSync(scratchFor(path), path);
  }
  return null;
}

function contentOf(path: string): FileEntry["before"] {
  const link = linkAt(path);
  if (link !== null) return { link };
  const content = readBytes(path);
  return content === null ? null : { content, mode: statSync(path).mode & 0o7777 };
}

export function isAsBefore({ path, before }: FileEntry): boolean {
  return JSON.stringify(contentOf(path)) === JSON.stringify(before);
}

async function replaceAsRoot(host: Host, path: string, bytes: string, mode: number): Promise<void> {
  const scratch = scratchFor(path);
  await host.asRoot(["mkdir", "-p", dirname(path)]);
  await host.asRoot(["tee", scratch], bytes);
  await host.asRoot(["chmod", mode.toString(8), scratch]);
  await host.asRoot(["mv", "-f", scratch, path]);
}
