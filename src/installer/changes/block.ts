import { existsSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { destination, readBytes, rewriteFile, scratchFor, unwritable } from "../files.js";
import { entryFor, type EntryOf } from "../record.js";
import { type Change, done, type KeptNote, left } from "./change.js";

/** Blocks on people's machines have these marks, so they never change. */
const marks = { begin: /^\s*(#|--) truepoint: begin\b/, end: /^\s*(#|--) truepoint: end\b/ };

interface Parts {
  readonly head: string;
  /** With their line ends. Null when the file has no block. */
  readonly inside: string[] | null;
  /** False when the end mark is gone; `inside` then runs to the end of the file. */
  readonly closed: boolean;
  readonly tail: string;
}

function split(bytes: string): Parts {
  const lines = bytes.split(/(?<=\n)/);
  // An editor may have put a byte order mark before our first line.
  const begin = lines.findIndex((line) => marks.begin.test(line.replace(/^\xef\xbb\xbf/, "")));
  if (begin < 0) return { head: bytes, inside: null, closed: true, tail: "" };
  const end = lines.findIndex((line, index) => index > begin && marks.end.test(line));
  return {
    head: lines.slice(0, begin).join(""),
    inside: lines.slice(begin + 1, end < 0 ? undefined : end),
    closed: end >= 0,
    tail: end < 0 ? "" : lines.slice(end + 1).join(""),
  };
}

const same = (a: readonly string[], b: readonly string[]): boolean =>
  a.length === b.length && a.every((line, index) => line.trim() === b[index]?.trim());

/** Marked lines at the end of a file of the person's. They are ASCII, and take the file's own line ends. */
export function markedBlock(path: string, comment: "#" | "--", lines: string[], description = lines.join(" ")): Change {
  return (record) => {
    const byHand = `Add ${description} to it yourself.`;
    const obstacle = unwritable(path);
    if (obstacle && obstacle !== "is read-only") return left(`${path} ${obstacle}. ${byHand}`);
    const current = readBytes(path);
    if (current?.includes("\0")) return left(`${path} is UTF-16 or not text. Save it as UTF-8, and run setup again.`);

    const entry = entryFor(record, "block", path);
    const { head, inside, closed, tail } = split(current ?? "");
    if (!closed) return left(`${path} has lost its line "${comment} truepoint: end". Put it back.`);
    if (inside && same(inside, lines)) return done;
    if (inside && !entry?.written.some((earlier) => same(inside, earlier))) {
      return left(`You have edited the marked lines in ${path}. To get this release's, delete them with their marks.`);
    }
    if (obstacle) return left(`${path} ${obstacle}. ${byHand}`);

    const lineEnd = /\r(\n|$)/.test(current ?? "") ? "\r\n" : "\n";
    const open = head !== "" && !head.endsWith("\n");
    const begin = `${comment} truepoint: begin (truepoint setup --uninstall removes these lines)`;
    const block = [begin, ...lines, `${comment} truepoint: end`].map((line) => line + lineEnd).join("");
    return {
      state: "due",
      what: `${inside ? "update the" : "add"} marked lines in ${path}`,
      undo: {
        kind: "block",
        path,
        written: [...(entry?.written ?? []).filter((earlier) => !same(earlier, lines)), lines],
        createdFile: inside && entry ? entry.createdFile : current === null,
        addedLineEnd: inside && entry ? entry.addedLineEnd : open,
      },
      folder: dirname(path),
      make: () => rewriteFile(path, head + (open ? lineEnd : "") + block + tail),
    };
  };
}

export function undoBlock({ path, written, createdFile, addedLineEnd }: EntryOf<"block">): KeptNote {
  rmSync(scratchFor(destination(path)), { force: true });
  if (!existsSync(path)) return null;
  const { head, inside, closed, tail } = split(readBytes(path) ?? "");
  if (!inside) return null;
  const obstacle = unwritable(path);
  if (obstacle) return `${path} ${obstacle}. Remove truepoint's marked lines from it yourself.`;

  const ours = new Set(written.flat().map((line) => line.trim()));
  const theirs = inside.filter((line) => !ours.has(line.trim())).join("");
  const rest = theirs + tail;
  const bytes = addedLineEnd && rest === "" ? head.replace(/\r?\n$/, "") : head + rest;
  if (createdFile && bytes === "") rmSync(destination(path));
  else rewriteFile(path, bytes);
  return theirs.trim() && closed ? `${path} keeps the lines that you changed between truepoint's marks.` : null;
}
