import { existsSync, mkdirSync, readFileSync, rmdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { listFolder } from "../base/files.js";
import { bytesOf, linkAt, missingFolders, replaceFile, scratchFor } from "../installer/files.js";
import type { Host } from "../installer/host.js";
import { emptyRecord, type Entry, parseRecord, subjectOf, type UndoRecord } from "../installer/record.js";

const pathOf = (host: Host): string => join(host.state, "truepoint/undo.json");

/** The undo record on disk. Whatever setup is about to do goes in first, so it can be stopped at any moment. */
export class Journal {
  readonly path: string;
  readonly record: UndoRecord;

  static exists(host: Host): boolean {
    return existsSync(pathOf(host));
  }

  constructor(host: Host) {
    this.path = pathOf(host);
    this.record = existsSync(this.path) ? parseRecord(readFileSync(this.path, "utf8"), this.path) : emptyRecord();
  }

  note(entry: Entry): void {
    const { changes } = this.record;
    const index = changes.findIndex((other) => subjectOf(other) === subjectOf(entry));
    changes[index < 0 ? changes.length : index] = entry;
    this.#save();
  }

  forget(entry: Entry): void {
    this.record.changes = this.record.changes.filter((other) => subjectOf(other) !== subjectOf(entry));
    this.#save();
  }

  setUnfinished(steps: string[]): void {
    this.record.unfinished = [...new Set(steps)];
    this.#save();
  }

  makeFolder(folder: string): void {
    if (existsSync(folder)) return;
    this.#save(missingFolders(folder));
    mkdirSync(folder, { recursive: true });
  }

  /** Removes the folders that setup made and nobody has filled, and the record too once it holds no change. */
  tidy(): void {
    const removeFolders = (): void => {
      for (const folder of [...this.record.folders, dirname(this.path)].sort().reverse()) {
        if (existsSync(folder) && linkAt(folder) === null && listFolder(folder).length === 0) rmdirSync(folder);
      }
    };
    removeFolders();
    if (this.record.changes.length > 0) return;
    for (const path of [scratchFor(this.path), this.path]) rmSync(path, { force: true });
    removeFolders();
  }

  #save(newFolders: string[] = []): void {
    const folder = dirname(this.path);
    this.record.folders = [...new Set([...this.record.folders, ...missingFolders(folder), ...newFolders])];
    mkdirSync(folder, { recursive: true });
    replaceFile(this.path, bytesOf(`${JSON.stringify(this.record, null, 2)}\n`), 0o600);
  }
}
