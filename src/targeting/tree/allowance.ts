import pLimit from "p-limit";
import { Memo } from "../../base/memo.js";
import type { Progress } from "../../base/progress.js";
import { TruepointError } from "../../contract/errors.js";
import type { Surface } from "../../desktops/desktop.js";
import type { SceneCache } from "../scene-cache.js";

/** A read of no more nodes than this is finished however late it is, so that a call always gets to look once. */
export const usualNodes = 5000;
/** How long it takes to read what nodes say, against the time that it took to find them. */
const namingShare = 0.7;
const recheckMs = 50;

const allowances = new Memo<string, Allowance>();
const largeReads = pLimit(1);

/** What one look may spend on one window. A large read ends when its call's time is up. */
class Allowance {
  readonly #startedAt = performance.now();
  #nodes = 0;
  #abandoned = false;

  constructor(private readonly progress: Progress) {}

  get isLarge(): boolean {
    return this.#nodes > usualNodes;
  }

  get isSpent(): boolean {
    return this.isLarge && this.progress.readingLeftMs <= 0;
  }

  /** Whether so little time is left that it is needed for the names and texts of what has been read. */
  get isNearlySpent(): boolean {
    return this.isLarge && this.progress.readingLeftMs <= (performance.now() - this.#startedAt) * namingShare;
  }

  /** Counts nodes that are about to be read. It throws in work that nobody waits for any more. */
  charge(nodes: number): void {
    this.progress.check();
    if (this.#abandoned) throw new TruepointError("timeout", `The window ${outOfTime}.`, { fix: outOfTimeFix });
    this.#nodes += nodes;
  }

  /** Settles as `work` does, or gives null once the allowance has been spent for `graceMs`. */
  within<T>(work: Promise<T>, graceMs = 0): Promise<T | null> {
    let timer: NodeJS.Timeout | undefined;
    const late = new Promise<null>((resolve) => {
      const look = (): void => {
        if (this.isLarge) resolve(null);
        else timer = setTimeout(look, recheckMs);
      };
      timer = setTimeout(look, Math.max(0, this.progress.readingLeftMs) + graceMs);
    });
    return Promise.race([work, late]).finally(() => clearTimeout(timer));
  }

  abandon(): void {
    this.#abandoned = true;
  }
}

export const outOfTime = "has more elements than can be read within the timeout";
export const outOfTimeFix = "Give a role and a name, or allow a longer timeout.";

export function allowanceOf({ cache, window }: { cache: SceneCache; window: Surface }): Allowance {
  return allowances.get(cache, window.id, () => new Allowance(cache.services.progress));
}

/** Large reads take turns, which bounds the memory that they hold at once. This gives what ends the turn. */
export function turnToRead(): Promise<() => void> {
  return new Promise((begin) => void largeReads(() => new Promise<void>((end) => begin(end))));
}
