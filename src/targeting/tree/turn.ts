import pLimit from "p-limit";
import { perObject } from "../../base/memo.js";
import type { Progress } from "../../base/progress.js";

const largeReads = pLimit(1);

/** Calls take turns at large reads, which bounds the memory that they hold at once. */
export class Turn {
  #taken: Promise<() => void> | null = null;
  #works = 0;

  /** Resolves once it is this call's turn. What is left over of failed work gets none, since nothing would end it. */
  async take(): Promise<void> {
    if (this.#works === 0) return;
    await (this.#taken ??= new Promise((begin) => void largeReads(() => new Promise<void>((end) => begin(end)))));
  }

  /** A turn that is taken lasts until all work that was given here is done. */
  async keptFor<T>(work: () => Promise<T>): Promise<T> {
    this.#works++;
    try {
      return await work();
    } finally {
      if (--this.#works === 0) {
        void this.#taken?.then((end) => end());
        this.#taken = null;
      }
    }
  }
}

export const turnOf: (call: Progress) => Turn = perObject(() => new Turn());
