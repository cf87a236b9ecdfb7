import { existsSync, rmSync, symlinkSync } from "node:fs";
import { dirname } from "node:path";
import { linkAt, unwritable } from "../files.js";
import type { EntryOf } from "../record.js";
import { type Change, done, type KeptNote, left } from "./change.js";

/** Whatever already has its name is taken to do the same job. */
export function ownLink(path: string, target: string): Change {
  return () => {
    if (linkAt(path) !== null || existsSync(path)) return done;
    const obstacle = unwritable(path);
    if (obstacle) return left(`${path} ${obstacle}. Make it a link to ${target} yourself.`);
    return {
      state: "due",
      what: `link ${path}`,
      undo: { kind: "link", path, target },
      folder: dirname(path),
      make: () => symlinkSync(target, path),
    };
  };
}

export function undoLink({ path, target }: EntryOf<"link">): KeptNote {
  if (linkAt(path) === target) rmSync(path);
  return linkAt(path) === null ? null : `${path} stays, because you have changed it.`;
}
