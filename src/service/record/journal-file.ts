import {
  appendFileSync,
  closeSync,
  fchmodSync,
  fstatSync,
  mkdirSync,
  openSync,
  readSync,
  renameSync,
  statSync,
} from "node:fs";
import type { JournalEntry } from "../../contract/journal.js";
import { limits } from "../../contract/limits.js";
import { tryLockDescriptor } from "../lock.js";
import { journalFiles } from "./journal-reader.js";

const lineEnd = 0x0a;

/**
 * Adds a line to the journal, which the services of all desktops share: each line is one write to a file that is open
 * for appending. A file that has reached half of the limit takes the older one's place.
 */
export function appendToJournal(folder: string, entry: JournalEntry, maxBytes: number = limits.journalBytes): void {
  const [older, current] = journalFiles(folder);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const descriptor = openSync(current, "a+", 0o600);
  try {
    const { size, mode, ino } = fstatSync(descriptor);
    if ((mode & 0o077) !== 0) fchmodSync(descriptor, 0o600);
    // A disk that was full may have left half a line.
    const line = `${endsInLine(descriptor, size) ? "" : "\n"}${JSON.stringify(entry)}\n`;
    appendFileSync(descriptor, line);
    if (size + Buffer.byteLength(line) < maxBytes / 2 || !tryLockDescriptor(descriptor)) return;
    // Another service may have moved it already.
    if (statSync(current, { throwIfNoEntry: false })?.ino === ino) renameSync(current, older);
  } finally {
    closeSync(descriptor);
  }
}

function endsInLine(descriptor: number, size: number): boolean {
  const last = Buffer.of(lineEnd);
  if (size > 0) readSync(descriptor, last, 0, 1, size - 1);
  return last[0] === lineEnd;
}
