import { Memo } from "../../base/memo.js";
import type { Progress } from "../../base/progress.js";
import { TruepointError } from "../../contract/errors.js";
import type { Surface } from "../../desktops/desktop.js";
import type { SceneCache } from "../scene-cache.js";
import { turnOf } from "./turn.js";

/** A read of no more nodes than this is finished however late it is, so that a call always gets to look once. */
export const usualNodes = 5000;
/** How long it takes to read what nodes say, against the time that it took to find them. */
const namingShare = 0.7;
/** A read that has run out of time gets this long to make what it can of its part. */
const windingUpMs = 250;
const recheckMs = 50;

const allowances = new Memo<string, Allowance>();

/** What one look may spend on one window. A large read, and the search of a large page, end when the call's time is up. */
class Allowance {
  readonly #startedAt = performance.now();
  #read = 0;
  #searched = 0;
  #abandoned = false;

  constructor(private readonly progress: Progress) {}

  get #isLarge(): boolean {
    return this.#read + this.#searched > usualNodes;
  }

  get isSpent(): boolean {
    return this.#isLarge && this.progress.readingLeftMs <= 0;
  }

  /** Whether so little time is left that it is needed for the names and texts of what has been read. */
  get isNearlySpent(): boolean {
    return this.#isLarge && this.progress.readingLeftMs <= (performance.now() - this.#startedAt) * namingShare;
  }

  /** Counts nodes that are about to be read. It throws in work that nobody waits for any more. */
  noteRead(nodes: number): void {
    this.progress.check();
    if (this.#abandoned) throw new TruepointError("timeout", `The window ${outOfTime}.`, { fix: outOfTimeFix });
    this.#read += nodes;
  }

  noteSearch(nodes: number): void {
    this.#searched += nodes;
  }

  /** Settles as a search does, or gives null once the allowance is spent. */
  searching<T>(search: Promise<T>): Promise<T | null> {
    return this.#race(search, 0, () => this.#isLarge);
  }

  /** Settles as a read does, or gives null, and has the read end, once it is large and overdue. */
  async reading<T>(read: Promise<T>): Promise<T | null> {
    const inTurn = turnOf(this.progress).keptFor(() => read);
    const result = await this.#race(inTurn, windingUpMs, () => this.#read > usualNodes);
    this.#abandoned ||= result === null;
    return result;
  }

  #race<T>(work: Promise<T>, graceMs: number, givesUp: () => boolean): Promise<T | null> {
    let timer: NodeJS.Timeout | undefined;
    const late = new Promise<null>((resolve) => {
      const look = (): void => {
        if (givesUp()) resolve(null);
        else timer = setTimeout(look, recheckMs);
      };
      timer = setTimeout(look, Math.max(0, this.progress.readingLeftMs) + graceMs);
    });
    return Promise.race([work, late]).finally(() => clearTimeout(timer));
  }
}

export const outOfTime = "has more elements than can be read within the timeout";
export const outOfTimeFix = "Give a role and a name, or allow a longer timeout.";

export function allowanceOf({ cache, window }: { cache: SceneCache; window: Surface }): Allowance {
  return allowances.get(cache, window.id, () => new Allowance(cache.services.progress));
}
