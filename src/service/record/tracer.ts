import { existsSync, rmSync, writeFileSync } from "node:fs";
import { messageOf, TruepointError } from "../../contract/errors.js";
import { traceVersion } from "../../contract/trace.js";
import { type StoppedTrace, version } from "../protocol.js";
import type { Call } from "./call.js";
import { CallRecorder } from "./call-recorder.js";
import type { TraceStore } from "./trace-store.js";
import { Trace, type TraceLimits } from "./trace.js";

/** Turns one desktop's trace on and off. */
export class Tracer {
  #trace: Trace | null = null;
  /** How many calls could not be written down. */
  #missed = 0;
  readonly #recorders = new Set<CallRecorder>();

  /** `flag` is a file in the runtime folder: a new service goes on with the trace, and a new login does not. */
  constructor(
    private readonly desktop: string,
    private readonly store: TraceStore,
    private readonly flag: string,
    private readonly most?: TraceLimits,
  ) {
    if (existsSync(flag) && store.exists) this.#trace = new Trace(store, most);
  }

  start(): void {
    if (this.store.exists) {
      const state = this.#trace ? "is being recorded" : "has been recorded, and is yet to be written";
      throw new TruepointError("invalid_arguments", `A trace of this desktop ${state}.`, {
        fix: "Write it with `truepoint trace stop FILE.html`, and then start the next.",
      });
    }
    try {
      this.store.create({ version: traceVersion, truepoint: version, desktop: this.desktop, startedAt: Date.now() });
      writeFileSync(this.flag, "");
    } catch (cause) {
      throw new TruepointError("platform", `A trace cannot be kept: ${messageOf(cause)}.`, {
        fix: `Make room on the disk, or let truepoint write to ${this.store.folder}.`,
        cause,
      });
    }
    this.#trace = new Trace(this.store, this.most);
    this.#missed = 0;
  }

  /** It can be asked again, as after a page that could not be written. */
  stop(): StoppedTrace {
    // An act may be waiting for minutes, and the person is not to wait with it.
    for (const recorder of this.#recorders) this.#guarded(() => recorder.write(null));
    this.#recorders.clear();
    this.#trace = null;
    rmSync(this.flag, { force: true });
    return { folder: this.store.exists ? this.store.folder : null, missed: this.#missed };
  }

  /** Settles as `run` does, which is given the call's recorder while a trace is on. */
  async around<T>(call: Call, run: (recorder: CallRecorder | null) => Promise<T>): Promise<T> {
    const trace = this.#trace;
    if (!trace || !this.#guarded(() => trace.admitsCall())) return run(null);
    const recorder = new CallRecorder(trace, call);
    this.#recorders.add(recorder);
    const [outcome] = await Promise.allSettled([run(recorder)]);
    if (this.#recorders.delete(recorder)) this.#guarded(() => recorder.write(outcome));
    if (outcome.status === "rejected") throw outcome.reason;
    return outcome.value;
  }

  /** No call fails because its trace cannot be written. */
  #guarded<T>(work: () => T): T | undefined {
    try {
      return work();
    } catch (error) {
      console.error("The trace could not be written:", error);
      this.#missed++;
      return undefined;
    }
  }
}
