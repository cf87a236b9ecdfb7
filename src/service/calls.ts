import { asTruepointError, TruepointError } from "../contract/errors.js";
import { operations, parseArguments, type StepName } from "../contract/operations.js";
import type { Caller, Lasting } from "../operations/context.js";
import { perform } from "../operations/perform.js";
import { Indicator } from "./indicator.js";
import { type Pause, pausedError } from "./pause.js";
import { Tidier } from "./tidy.js";

/** The calls under way, and the queue in which acts wait. */
export class Calls {
  readonly #running = new Set<AbortController>();
  #lastAct: Promise<unknown> = Promise.resolve();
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
    const start = (): Promise<unknown> => perform(name, request, services, stop.signal);
    this.#running.add(stop);
    try {
      return await (acts ? this.#inTurn(start) : start());
    } catch (error) {
      // Node's timers wrap the reason.
      throw error instanceof Error && error.name === "AbortError" ? asTruepointError(stop.signal.reason) : error;
    } finally {
      this.#running.delete(stop);
      this.#tidier.later();
    }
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

  /** Lets go of what one caller, or anyone, has left down, once the acts before have ended. */
  release(owner?: object): Promise<void> {
    return this.#inTurn(() => this.services.held.releaseAll(owner));
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const turn = this.#lastAct.then(work);
    this.#lastAct = turn.catch(() => {});
    return turn;
  }
}
