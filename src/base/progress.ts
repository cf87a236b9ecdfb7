import { type EventEmitter, setMaxListeners } from "node:events";
import type { ErrorKind } from "../contract/error-kinds.js";
import { asTruepointError, type Sent, TruepointError } from "../contract/errors.js";
import { limits } from "../contract/limits.js";
import { pollUntil, sleep } from "./time.js";

/** How many of its last steps a failure shows. */
const shownSteps = 8;
/** A backend fails with these before it has sent anything. */
const refusedOutright: readonly ErrorKind[] = ["invalid_arguments", "no_match", "unsupported"];

/** One call's deadline and cancellation, what it has sent, and a log of its steps. Every wait of a call goes through it. */
export class Progress {
  #sent: Sent = "no";
  #sendings = 0;
  #firstSentAt: number | null = null;
  #lastSentAt: number | null = null;
  readonly #steps: { step: string; times: number }[] = [];
  readonly #deadline: number;

  /** `timeoutMs` is how long the call may wait, in all, for what it names to appear. `onStep` hears every step. */
  constructor(
    readonly signal: AbortSignal,
    readonly timeoutMs: number,
    private readonly onStep?: (step: string) => void,
  ) {
    this.#deadline = performance.now() + timeoutMs;
    // Each of the windows that are read at once may be waiting.
    setMaxListeners(0, signal);
  }

  get remainingMs(): number {
    return Math.max(0, this.#deadline - performance.now());
  }

  /** How long a large read may go on. It is negative once that time is up. */
  get readingLeftMs(): number {
    return this.#deadline + (this.timeoutMs > 0 ? 0 : limits.untimedReadMs) - performance.now();
  }

  /** How many things have been sent, or may have been. */
  get sendings(): number {
    return this.#sendings;
  }

  get firstSentAt(): number | null {
    return this.#firstSentAt;
  }

  /** When something last went out. Null until the first sending has begun. */
  get lastSentAt(): number | null {
    return this.#lastSentAt;
  }

  /** Throws once the call has been cancelled or paused. */
  check(): void {
    this.signal.throwIfAborted();
  }

  sleep(ms: number): Promise<void> {
    return sleep(ms, this.signal);
  }

  /** Sleeps until `emitter` emits `event`, or for `maxMs`. */
  sleepUntil(emitter: EventEmitter, event: string, maxMs: number): Promise<void> {
    return sleep(maxMs, this.signal, { emitter, event });
  }

  /** Whether the condition came true within `maxMs`. */
  poll(condition: () => boolean | Promise<boolean>, maxMs: number): Promise<boolean> {
    return pollUntil(condition, maxMs, this.signal);
  }

  /**
   * Waits for something to come to rest: it is read every `apartMs`, until `isSteady` holds for two readings in a row.
   * After `maxMs` it gives the last reading all the same. `first` is a reading that has just been made.
   */
  async untilSteady<T>(
    read: () => Promise<T>,
    isSteady: (before: T, now: T) => boolean | Promise<boolean>,
    { apartMs, maxMs }: { apartMs: number; maxMs: number },
    first?: T,
  ): Promise<{ last: T; steady: boolean }> {
    const deadline = performance.now() + maxMs;
    for (let before: T = first ?? (await read()); ;) {
      await this.sleep(apartMs);
      const last = await read();
      const steady = await isSteady(before, last);
      if (steady || performance.now() >= deadline) return { last, steady };
      before = last;
    }
  }

  /** A step holds no typed text, title or value, since failures show it. */
  log(step: string): void {
    this.onStep?.(step);
    const last = this.#steps.at(-1);
    if (last?.step === step) last.times++;
    else if (this.#steps.push({ step, times: 1 }) > shownSteps) this.#steps.shift();
  }

  /** Records something that goes out to the desktop or an app. `work` gives `false` if nothing came of it. */
  async send<T>(what: string, work: () => Promise<T>): Promise<T> {
    this.#lastSentAt = performance.now();
    this.#firstSentAt ??= this.#lastSentAt;
    try {
      const result = await work();
      this.#lastSentAt = performance.now();
      if (result !== false) this.#record("yes", `sent ${what}`);
      return result;
    } catch (error) {
      if (!refusedOutright.includes(asTruepointError(error).kind)) this.#record("maybe", `may have sent ${what}`);
      throw error;
    }
  }

  /** The error as the caller gets it: with what was sent, and the last steps. */
  failure(error: unknown): TruepointError {
    const { kind, message, ...details } = asTruepointError(error).toJSON();
    const steps = this.#steps.map(({ step, times }) => (times > 1 ? `${step} (${times} times)` : step));
    return new TruepointError(kind, message, { ...details, sent: this.#sent, steps, cause: error });
  }

  #record(sent: Sent, step: string): void {
    this.log(step);
    this.#sendings++;
    if (this.#sent !== "yes") this.#sent = sent;
  }
}
