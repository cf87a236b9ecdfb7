import { randomBytes } from "node:crypto";
import QuickLRU from "quick-lru";
import { TruepointError } from "../../contract/errors.js";
import { limits } from "../../contract/limits.js";

interface Entry<T> {
  readonly subscription: T;
  readonly timer: NodeJS.Timeout;
  users: number;
}

/** The subscriptions by their handles. One that is not used for its time expires. */
export class Subscriptions<T extends { stop(): void }> {
  readonly #entries = new Map<string, Entry<T>>();
  readonly #expired = new QuickLRU<string, true>({ maxSize: 1000 });

  get any(): boolean {
    return this.#entries.size > 0;
  }

  add(subscription: T, expireMs: number): string {
    if (this.#entries.size >= limits.subscriptions) {
      throw new TruepointError("invalid_arguments", `There are ${limits.subscriptions} subscriptions already.`, {
        fix: "End one with `events_stop`, or wait until one expires.",
      });
    }
    const handle = randomBytes(6).toString("hex");
    const expire = (): void => {
      if (this.#entries.get(handle)?.users !== 0) return;
      this.remove(handle);
      this.#expired.set(handle, true);
    };
    this.#entries.set(handle, { subscription, timer: setTimeout(expire, expireMs), users: 0 });
    return handle;
  }

  /** It does not expire during `work`, and its time starts anew afterwards. */
  async using<Result>(handle: string, work: (subscription: T) => Promise<Result>): Promise<Result> {
    const entry = this.#entry(handle);
    entry.users++;
    try {
      return await work(entry.subscription);
    } finally {
      entry.users--;
      if (this.#entries.has(handle)) entry.timer.refresh();
    }
  }

  require(handle: string): void {
    this.#entry(handle);
  }

  remove(handle: string): void {
    const { subscription, timer } = this.#entry(handle);
    this.#entries.delete(handle);
    clearTimeout(timer);
    subscription.stop();
  }

  #entry(handle: string): Entry<T> {
    const entry = this.#entries.get(handle);
    if (entry) return entry;
    const fix = "Get a new handle from `events_start`.";
    throw this.#expired.has(handle)
      ? new TruepointError("subscription_expired", `${handle} was not polled in time, and has expired.`, { fix })
      : new TruepointError("subscription_not_found", `${JSON.stringify(handle)} is not a running subscription.`, {
          fix,
        });
  }
}
