import { existsSync, rmSync, symlinkSync } from "node:fs";
import { dirname, relative } from "node:path";
import { linkAt, scratchFor, unwritable } from "../files.js";
import { entryFor, type EntryOf } from "../record.js";
import { type Change, done, type KeptNote, left } from "./change.js";

/** A link to `file`. Whatever already has its name is taken to do the same job, unless that is a broken link of ours. */
export function ownLink(path: string, file: string): Change {
  return (record) => {
    const [current, target] = [linkAt(path), targetOf(path, file)];
    const isOurs = current !== null && current === entryFor(record, "link", path)?.target;
    if (existsSync(path) || current === target || (current !== null && !isOurs)) return done;
    // The link itself is replaced, wherever it leads.
    const obstacle = unwritable(isOurs ? scratchFor(path) : path);
    if (obstacle) return left(`${path} ${obstacle}. Make it a link to ${target} yourself.`);
    return {
      state: "due",
      what: `link ${path}`,
      undo: { kind: "link", path, target },
      folder: dirname(path),
      make() {
        rmSync(path, { force: true });
        symlinkSync(target, path);
      },
    };
  };
}

/** A relative link outlasts a move of the home. But in a folder that is itself a link, `..` leads somewhere else. */
function targetOf(path: string, file: string): string {
  return linkAt(dirname(path)) === null ? relative(dirname(path), file) : file;
}

export function undoLink({ path, target }: EntryOf<"link">): KeptNote {
  if (linkAt(path) === target) rmSync(path);
  return linkAt(path) === null ? null : `${path} stays, because you have changed it.`;
}
