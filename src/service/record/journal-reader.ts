import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { join } from "node:path";
import { messageOf, TruepointError } from "../../contract/errors.js";
import { type JournalEntry, journalEntrySchema } from "../../contract/journal.js";
import { recordFolders } from "./places.js";

export const journalFiles = (folder: string): [older: string, current: string] => [
  join(folder, "journal.1.jsonl"),
  join(folder, "journal.jsonl"),
];

/** Reads the journal, and then what is added to it. It needs no desktop and no service. */
export class JournalReader {
  /** The lines so far that were damaged, or of a later version. */
  skipped = 0;
  /** How much of each file has been read, by its inode, which stays when the file becomes the older one. */
  readonly #offsets = new Map<string, number>();

  /** With `desktop`, it gives only the acts on the desktop of that name. */
  constructor(
    private readonly env: NodeJS.ProcessEnv,
    private readonly desktop?: string,
  ) {}

  /** The entries that no earlier call gave, oldest first. */
  read(): JournalEntry[] {
    const lines = recordFolders(this.env)
      .flatMap(journalFiles)
      .flatMap((path) => this.#newLines(path));
    const entries = lines.flatMap((line) => entryIn(line) ?? []);
    this.skipped += lines.length - entries.length;
    return entries
      .filter(({ desktop }) => desktop === (this.desktop ?? desktop))
      .sort((a, b) => Date.parse(a.time) - Date.parse(b.time));
  }

  #newLines(path: string): string[] {
    let descriptor: number | undefined;
    try {
      descriptor = openSync(path, "r");
      const { dev, ino, size } = fstatSync(descriptor);
      const known = this.#offsets.get(`${dev} ${ino}`) ?? 0;
      // A new file may get the inode of one that has been dropped.
      const offset = known <= size ? known : 0;
      const bytes = Buffer.alloc(size - offset);
      readSync(descriptor, bytes, 0, bytes.length, offset);
      const whole = bytes.lastIndexOf("\n") + 1;
      this.#offsets.set(`${dev} ${ino}`, offset + whole);
      return bytes.toString("utf8", 0, whole).split("\n").filter(Boolean);
    } catch (cause) {
      if ((cause as NodeJS.ErrnoException).code === "ENOENT") return [];
      throw new TruepointError("platform", `The journal cannot be read: ${messageOf(cause)}.`, {
        fix: `Make ${path} a file that you may read, or delete it.`,
        cause,
      });
    } finally {
      if (descriptor !== undefined) closeSync(descriptor);
    }
  }
}

function entryIn(line: string): JournalEntry | null {
  try {
    return journalEntrySchema.parse(JSON.parse(line));
  } catch {
    return null;
  }
}
