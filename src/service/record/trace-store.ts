import { createHash } from "node:crypto";
import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, join } from "node:path";
import { listFolder, readText } from "../../base/files.js";
import { TruepointError } from "../../contract/errors.js";
import { type TracedCall, type TraceHeader, traceVersion } from "../../contract/trace.js";
import { recordFolders } from "./places.js";

const privately = { mode: 0o600 };

/**
 * The folder in which one desktop's trace is kept until its page has been written, so that it outlasts the service and
 * the desktop: a header, a line for each call, and the pictures.
 */
export class TraceStore {
  static of(recordFolder: string, desktop: string): TraceStore {
    return new TraceStore(join(recordFolder, "traces", encodeURIComponent(desktop)));
  }

  /** Every trace that is yet to be written. */
  static all(env: NodeJS.ProcessEnv): TraceStore[] {
    const folders = recordFolders(env).map((folder) => join(folder, "traces"));
    const stores = folders.flatMap((folder) => listFolder(folder).map((name) => new TraceStore(join(folder, name))));
    return stores.filter(({ exists }) => exists);
  }

  constructor(readonly folder: string) {}

  get desktop(): string {
    return decodeURIComponent(basename(this.folder));
  }

  get exists(): boolean {
    return existsSync(this.#file("trace.json"));
  }

  create(header: TraceHeader): void {
    this.remove();
    mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    writeFileSync(this.#file("calls.jsonl"), "", privately);
    this.#replace("trace.json", JSON.stringify(header));
  }

  header(): TraceHeader {
    const header = parsed<TraceHeader>(readText(this.#file("trace.json")) ?? "");
    if (header?.version === traceVersion) return header;
    throw new TruepointError("platform", `The trace in ${this.folder} is damaged, or of another version.`, {
      fix: "Write it with the version of truepoint that recorded it, or delete that folder.",
    });
  }

  /** A line that a full disk or a crash has cut short is left out. */
  calls(): TracedCall[] {
    return (readText(this.#file("calls.jsonl")) ?? "").split("\n").flatMap((line) => parsed<TracedCall>(line) ?? []);
  }

  /** The line end comes first, so that a line that was cut short does not spoil this one. */
  add(call: TracedCall): void {
    appendFileSync(this.#file("calls.jsonl"), lineOf(call), privately);
  }

  rewrite(calls: readonly TracedCall[]): void {
    this.#replace("calls.jsonl", calls.map(lineOf).join(""));
  }

  get callBytes(): number {
    return statSync(this.#file("calls.jsonl")).size;
  }

  get pictureBytes(): number {
    const pictures = listFolder(this.folder).filter((name) => name.endsWith(".webp"));
    return pictures.reduce((sum, name) => sum + statSync(this.#file(name)).size, 0);
  }

  /** Gives its id, and whether it was not there before. */
  addPicture(webp: Buffer): { id: string; isNew: boolean } {
    const id = createHash("sha256").update(webp).digest("hex").slice(0, 16);
    const isNew = !existsSync(this.#file(`${id}.webp`));
    if (isNew) this.#replace(`${id}.webp`, webp);
    return { id, isNew };
  }

  picture(id: string): Buffer {
    return readFileSync(this.#file(`${id}.webp`));
  }

  /** What the trace lacks, for its page to say. */
  notes(): string[] {
    return [...new Set((readText(this.#file("notes.txt")) ?? "").split("\n"))].filter(Boolean);
  }

  addNote(note: string): void {
    if (!this.notes().includes(note)) appendFileSync(this.#file("notes.txt"), `${note}\n`, privately);
  }

  remove(): void {
    rmSync(this.folder, { recursive: true, force: true });
  }

  #file(name: string): string {
    return join(this.folder, name);
  }

  #replace(name: string, data: string | Buffer): void {
    writeFileSync(this.#file(`${name}.new`), data, privately);
    renameSync(this.#file(`${name}.new`), this.#file(name));
  }
}

const lineOf = (call: TracedCall): string => `\n${JSON.stringify(call)}`;

function parsed<T>(json: string): T | null {
  try {
    return JSON.parse(json) as T;
  } catch {
    return null;
  }
}
