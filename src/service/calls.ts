import pLimit from "p-limit";
import { asTruepointError, TruepointError } from "../contract/errors.js";
import { operations, parseArguments, type StepName } from "../contract/operations.js";
import type { Caller, Lasting } from "../operations/context.js";
import { perform, releases } from "../operations/perform.js";
import { Indicator } from "./indicator.js";
import { type Pause, pausedError } from "./pause.js";
import { Tidier } from "./tidy.js";

/** The calls under way, and the queue in which acts wait. */
export class Calls {
  readonly #running = new Set<AbortController>();
  readonly #inTurn = pLimit(1);
  /** The latest act of each connection that has begun. */
  readonly #begun = new WeakMap<object, Promise<unknown>>();
  readonly #indicator: Indicator;
  readonly #tidier = new Tidier(() => this.#running.size > 0);

  constructor(
    private readonly services: Lasting,
    private readonly switched: Pause,
  ) {
    this.#indicator = new Indicator(services.desktop, () => this.pause());
  }

  get idle(): boolean {
    return this.#running.size === 0 && !this.services.held.any && !this.services.subscriptions.any;
  }

  /** Aborting `stop` with an error ends the call with that error. */
  async run(name: StepName, given: unknown, caller: Caller, stop: AbortController): Promise<unknown> {
    const request = parseArguments(name, given);
    const { acts } = operations[name];
    if (acts && caller.guard.readOnly) {
      throw new TruepointError("permission_denied", `This connection is read-only, and ${name} acts.`, {
        fix: "Only observe, or ask the person for a connection that may act.",
      });
    }
    if (acts && this.switched.on) throw pausedError();
    if (acts) this.#indicator.show();

    const services = { ...this.services, ...caller, paused: this.switched.on };
    const start = (): Promise<unknown> => {
      const work = perform(name, request, services, stop.signal);
      if (acts && caller.owner) this.#begun.set(caller.owner, work);
      return work;
    };
    this.#running.add(stop);
    try {
      if (!acts) return await start();
      // A release lets go even if it is cancelled, so it keeps its place.
      return await (releases(name, request) ? this.#inTurn(start) : this.#inTurnUnless(stop.signal, start));
    } catch (error) {
      // Node's timers wrap the reason.
      throw error instanceof Error && error.name === "AbortError" ? asTruepointError(stop.signal.reason) : error;
    } finally {
      this.#running.delete(stop);
      this.#tidier.later();
    }
  }

  /** An act that is cancelled while it waits ends at once, and never begins. */
  #inTurnUnless(signal: AbortSignal, start: () => Promise<unknown>): Promise<unknown> {
    return new Promise((resolve, reject) => {
      const leave = (): void => reject(asTruepointError(signal.reason));
      signal.addEventListener("abort", leave);
      void this.#inTurn(async () => {
        signal.removeEventListener("abort", leave);
        if (!signal.aborted) await start().then(resolve, reject);
      });
    });
  }

  /** Resolves once nothing runs and nothing is down. */
  async pause(): Promise<void> {
    for (const stop of this.#running) stop.abort(pausedError());
    this.#indicator.hide();
    this.services.cursor.hide();
    try {
      this.switched.set(true);
    } finally {
      await this.release();
    }
  }

  resume(): void {
    this.switched.set(false);
  }

  /** Lets go of all that is down, once the acts before have ended. */
  async release(): Promise<void> {
    await this.#inTurn(() => this.services.held.releaseAll());
  }

  /** For a connection whose calls have been cancelled. Another's act may take minutes, and is not waited for. */
  async releaseFor(owner: object): Promise<void> {
    await this.#begun.get(owner)?.catch(() => {});
    await this.services.held.releaseAll(owner);
  }
}
