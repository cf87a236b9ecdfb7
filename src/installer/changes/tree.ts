import { createHash } from "node:crypto";
import { cpSync, existsSync, readdirSync, renameSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { readBytes, scratchFor } from "../files.js";
import { entryFor, type EntryOf } from "../record.js";
import { type Change, done, type KeptNote, left } from "./change.js";

const retiredFor = (path: string): string => `${scratchFor(path)}-old`;

/** A copy of an installed package. It is made beside its place and then moved there. */
export function packageCopy(source: string, path: string): Change {
  return (record) => {
    const present = existsSync(path);
    if (present && fingerprint(path) === fingerprint(source)) return done;
    if (present && !entryFor(record, "tree", path)) {
      return left(`${path} was not made by setup. Move it away, and run setup again.`);
    }
    return {
      state: "due",
      what: `copy the package to ${path}`,
      undo: { kind: "tree", path },
      folder: dirname(path),
      make() {
        clearBeside(path);
        cpSync(source, scratchFor(path), { recursive: true, verbatimSymlinks: true });
        if (present) renameSync(path, retiredFor(path));
        renameSync(scratchFor(path), path);
        clearBeside(path);
      },
    };
  };
}

export function undoTree({ path }: EntryOf<"tree">): KeptNote {
  clearBeside(path);
  if (existsSync(path)) renameSync(path, retiredFor(path));
  clearBeside(path);
  return null;
}

function clearBeside(path: string): void {
  for (const folder of [scratchFor(path), retiredFor(path)]) rmSync(folder, { recursive: true, force: true });
}

/** The lock file, where there is one, stands for the dependencies. */
function fingerprint(folder: string): string {
  const hash = createHash("sha256");
  const add = (name: string): void => {
    const path = join(folder, name);
    if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) {
      for (const child of readdirSync(path).sort()) if (child !== "node_modules") add(join(name, child));
    } else hash.update(`${name}\0${readBytes(path)}\0`);
  };
  add("");
  return hash.digest("hex");
}
