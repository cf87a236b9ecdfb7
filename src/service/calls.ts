import pLimit from "p-limit";
import { Progress } from "../base/progress.js";
import { asTruepointError } from "../contract/errors.js";
import { type AnyRequest, operations, parseArguments, type StepName } from "../contract/operations.js";
import type { ActResult } from "../contract/results/acts.js";
import type { Warning } from "../contract/results/common.js";
import type { Services, ServiceState } from "../operations/context.js";
import { perform, releases, timeoutOf } from "../operations/perform.js";
import { Idleness } from "../operations/state/idleness.js";
import { type Backends, type Caller, Gate, readOnlyError } from "../policy/gate.js";
import { Indicator } from "./indicator.js";
import { controlledError, type Pause, pausedError } from "./pause.js";
import type { CallRecorder } from "./record/call-recorder.js";
import type { Call } from "./record/call.js";
import type { Journal } from "./record/journal.js";
import type { Tracer } from "./record/tracer.js";

export interface Recorders {
  readonly journal: Journal;
  readonly tracer: Tracer;
}

/** The calls under way, and the queue in which acts wait. */
export class Calls {
  readonly #running = new Set<AbortController>();
  readonly #queue = pLimit(1);
  /** The latest act of each connection that has begun. */
  readonly #begun = new WeakMap<object, Promise<unknown>>();
  readonly #indicator: Indicator;
  /** The connections of live views through which the person works the desktop. `resume` does not end their pause. */
  readonly #controllers = new Set<object>();
  /** The connections that have been told of the denied names that fit no app. */
  readonly #warned = new WeakSet<object>();

  constructor(
    private readonly services: ServiceState,
    private readonly backends: Backends,
    private readonly switched: Pause,
    readonly record: Recorders,
    onStopButton: () => Promise<void> = async () => {},
  ) {
    this.#indicator = new Indicator(
      backends.desktop,
      async () => void (await Promise.all([this.pause(), onStopButton()])),
    );
  }

  get idle(): boolean {
    const { held, subscriptions } = this.services;
    return this.#running.size === 0 && !held.any && !subscriptions.any && this.#controllers.size === 0;
  }

  /** By the switch, and not by a live view. */
  get paused(): boolean {
    return this.switched.on;
  }

  /** Aborting `stop` with an error ends the call with that error. */
  async run(name: StepName, given: unknown, caller: Caller, stop: AbortController): Promise<unknown> {
    const request = parseArguments(name, given);
    const call = { name, request: request as AnyRequest, caller };
    const { journal, tracer } = this.record;
    const run = (): Promise<unknown> => tracer.around(call, (recorder) => this.#run(call, stop, recorder));
    return operations[name].acts ? journal.around(call, run as () => Promise<ActResult>) : run();
  }

  async #run(call: Call, stop: AbortController, recorder: CallRecorder | null): Promise<unknown> {
    const { name, request, caller } = call;
    const { acts } = operations[name];
    if (acts && caller.guard.readOnly) throw readOnlyError(name);
    if (acts && this.switched.on) throw pausedError();
    if (acts && this.#controllers.size > 0) throw controlledError();
    if (acts) this.#indicator.show();

    const start = (): Promise<unknown> => {
      const work = this.#perform(call, stop.signal, recorder);
      if (acts && caller.owner) this.#begun.set(caller.owner, work);
      return work;
    };
    this.#running.add(stop);
    try {
      if (!acts) return await start();
      // A release lets go even if it is cancelled, so it keeps its place.
      return await (releases(name, request) ? this.#queue(start) : this.#queueUnless(stop.signal, start));
    } finally {
      this.#running.delete(stop);
    }
  }

  /** A call's deadline counts from its turn, and its failure says what its own progress has recorded. */
  async #perform(
    { name, request, caller }: Call,
    signal: AbortSignal,
    recorder: CallRecorder | null,
  ): Promise<unknown> {
    if (recorder) await recorder.before((as) => this.#servicesFor(as, new Progress(signal, 0)));
    const progress = new Progress(signal, timeoutOf(name, request), (step) => recorder?.step(step));
    const services = { ...this.#servicesFor(caller, progress), observer: recorder };
    let result: { warnings?: Warning[] } | undefined;
    try {
      result = (await perform(name, request, services)) as NonNullable<typeof result>;
      const unknown = await this.#unknownApps(services.gate, caller);
      return unknown.length > 0 ? { ...result, warnings: [...(result.warnings ?? []), ...unknown] } : result;
    } catch (error) {
      throw progress.failure(error);
    } finally {
      if (recorder) await recorder.after(services, result);
    }
  }

  #servicesFor(caller: Caller, progress: Progress): Services {
    const gate = new Gate(this.backends, caller, progress);
    return {
      ...this.services,
      gate,
      idleness: new Idleness(this.backends, progress),
      progress,
      owner: caller.owner,
      paused: this.switched.on || this.#controllers.size > 0,
    };
  }

  /** A denied name that fits nothing is most likely a slip, and denies nothing. Each connection is told once. */
  async #unknownApps(gate: Gate, { guard, owner }: Caller): Promise<Warning[]> {
    if (!guard.denyApps?.length || (owner && this.#warned.has(owner))) return [];
    const scene = await gate.scene().catch(() => null);
    if (scene && owner) this.#warned.add(owner);
    return (scene ? gate.access.unknownNames(scene.surfaces) : []).map((word) => ({
      kind: "unknown_app",
      message: `${JSON.stringify(word)} is denied, but no installed or running app has that name. Tell the person.`,
    }));
  }

  /** An act that is cancelled while it waits ends at once, and never begins. */
  #queueUnless(signal: AbortSignal, start: () => Promise<unknown>): Promise<unknown> {
    return new Promise((resolve, reject) => {
      const leave = (): void => reject(asTruepointError(signal.reason));
      signal.addEventListener("abort", leave);
      void this.#queue(async () => {
        signal.removeEventListener("abort", leave);
        if (!signal.aborted) await start().then(resolve, reject);
      });
    });
  }

  /** Resolves once nothing runs and nothing is down. */
  pause(): Promise<void> {
    return this.#stopAll(pausedError, () => this.switched.set(true));
  }

  /** Pauses until that connection ends. */
  control(owner: object): Promise<void> {
    return this.#stopAll(controlledError, () => this.#controllers.add(owner));
  }

  async #stopAll(why: () => Error, refuseActs: () => void): Promise<void> {
    for (const stop of this.#running) stop.abort(why());
    this.#indicator.hide();
    this.services.cursor.hide();
    try {
      refuseActs();
    } finally {
      await this.release();
    }
  }

  resume(): void {
    this.switched.set(false);
  }

  /** Lets go of all that is down, once the acts before have ended. */
  async release(): Promise<void> {
    await this.#queue(() => this.services.held.releaseAll());
  }

  /** For a connection whose calls have been cancelled. Another's act may take minutes, and is not waited for. */
  async releaseFor(owner: object): Promise<void> {
    this.#controllers.delete(owner);
    await this.#begun.get(owner)?.catch(() => {});
    await this.services.held.releaseAll(owner);
  }
}
