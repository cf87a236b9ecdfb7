import { createHash } from "node:crypto";
import { availableParallelism } from "node:os";
import pLimit from "p-limit";
import QuickLRU from "quick-lru";
import type { Size } from "../../geometry/spaces.js";
import { type Bitmap, enlargedGrey, type Grey } from "../picture.js";
import type { Engine, ReadWord, Worker } from "./engine.js";
import { type Cut, cutStrips } from "./strips.js";

/** How a line is shown to the engine. Each way makes other mistakes, so readings that agree can be trusted. */
const ways = [
  { height: 30, stretch: 0.9 },
  { height: 42, stretch: 1.1 },
  { height: 23, stretch: 1 },
] as const;
export type Way = 0 | 1 | 2;

const margin = 10;
/** Tesseract takes no picture of over 32,767 pixels a side. */
const maxWidth = 16_000;
const maxWorkers = 4;
const idleMs = 60_000;
/** An engine that was missing is looked for again after this long. */
const missingMs = 2000;

function digestOf({ width, data }: Size & { data: Uint8Array }): string {
  return createHash("sha1").update(`${width}/`).update(data).digest("base64");
}

/** Reads lines of text, each only once. Its workers, and all that it has read, go when it has been idle for a minute. */
export class TextReader {
  readonly #known = new QuickLRU<string, ReadWord[]>({ maxSize: 5000 });
  readonly #cuts = new QuickLRU<string, Cut>({ maxSize: 4 });
  readonly #queue = pLimit(Math.min(maxWorkers, availableParallelism()));
  readonly #free: Worker[] = [];
  #engine: Promise<Engine | null> | undefined;
  #timer: NodeJS.Timeout | undefined;

  constructor(private readonly findEngine: () => Promise<Engine | null>) {}

  async isInstalled(): Promise<boolean> {
    const engine = await (this.#engine ??= this.findEngine());
    if (engine) this.#closeIn(idleMs);
    else if (!this.#timer) this.#closeIn(missingMs);
    return engine !== null;
  }

  /** The lines of a picture. A wait looks at the same one many times. */
  cut(picture: Bitmap, scale: number): Cut {
    const key = `${scale} ${digestOf(picture)}`;
    const cut = this.#cuts.get(key) ?? cutStrips(picture, scale);
    this.#cuts.set(key, cut);
    return cut;
  }

  /** The words of a line, with the columns of `line` that they take up. `signal` drops it while it waits for a worker. */
  async read(line: Grey, way: Way, signal: AbortSignal): Promise<ReadWord[]> {
    const key = `${way} ${digestOf(line)}`;
    const readOnce = async (): Promise<ReadWord[]> => {
      signal.throwIfAborted();
      const words = this.#known.get(key) ?? (await this.#recognise(line, way));
      this.#known.set(key, words);
      return words;
    };
    return this.#known.get(key) ?? this.#queue(readOnce);
  }

  close(): void {
    clearTimeout(this.#timer);
    this.#timer = this.#engine = undefined;
    for (const worker of this.#free.splice(0)) worker.close();
    this.#known.clear();
    this.#cuts.clear();
  }

  #closeIn(ms: number): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.close(), ms).unref();
  }

  async #recognise(line: Grey, way: Way): Promise<ReadWord[]> {
    const { height, stretch } = ways[way];
    const width = Math.min(maxWidth, Math.ceil((line.width * stretch * height) / line.height));
    const [engine, image] = await Promise.all([
      (this.#engine ??= this.findEngine()),
      enlargedGrey(line, { width, height }, margin),
    ]);
    const worker = this.#free.pop() ?? engine?.start();
    if (!worker) return [];
    this.#closeIn(idleMs);
    const words = await worker.read(image).catch((error: unknown) => {
      worker.close();
      throw error;
    });
    this.#free.push(worker);
    const column = (x: number): number => Math.min(line.width, Math.max(0, ((x - margin) * line.width) / width));
    return words.map((word) => ({ ...word, left: column(word.left), right: column(word.right) }));
  }
}
