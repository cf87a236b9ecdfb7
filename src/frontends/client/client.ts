import pLimit from "p-limit";
import { durationFrom } from "../../contract/duration.js";
import { TruepointError } from "../../contract/errors.js";
import type { Guard } from "../../contract/guard.js";
import {
  fileArgument,
  givesPicture,
  type OperationName,
  operations,
  parseArguments,
  type Request,
  type StepName,
} from "../../contract/operations.js";
import { type ViewOptions, viewOptions } from "../../contract/options.js";
import { everyStep, parsePlan } from "../../contract/plan.js";
import type { ActResult } from "../../contract/results/acts.js";
import type { Results } from "../../contract/results/index.js";
import type { InlinePicture } from "../../contract/results/observe.js";
import type { RunResult } from "../../contract/results/plans.js";
import { withSecrets } from "../../contract/secrets.js";
import type { Answer } from "../../operations/context.js";
import { requireNoPictures } from "../plans/run.js";
import { runPlanThen } from "../plans/then.js";
import type { ServiceConnection } from "./connection.js";
import { endingOf, requireWritable, savePicture } from "./pictures.js";
import { connectToService } from "./connect.js";

/** What a person is asked about. */
export interface Approval {
  /** The operation's name. */
  operation: string;
  /** As the caller gave them. */
  arguments: Record<string, unknown>;
  /** The warning of a model's vendor, when that is what asks. */
  safetyCheck?: string;
}

/** Anything but `true` refuses. `signal` withdraws the question. */
export type Approve = (approval: Approval, signal?: AbortSignal) => boolean | Promise<boolean>;

export interface ClientOptions {
  /** The name of a desktop of the agent's own, in place of the one that the variables name. */
  readonly desktop?: string;
  /** Awaited before each attempt to connect. */
  readonly beforeConnect?: () => Promise<void>;
  /** The defaults for every call. */
  readonly view?: ViewOptions;
  readonly guard?: Guard;
  /** Asked before each act and each picture. */
  readonly approve?: Approve;
  /** What a finished call left down stays down after the connection has ended. */
  readonly leaves?: boolean;
  /** What the record calls this client, if not `library`. */
  readonly name?: () => string;
  /** Told before each step of a plan. */
  readonly progress?: (step: string, action: string) => void;
}

type Given = Partial<Request<"click"> & Request<"screenshot">>;

/** What every front end shares: it checks arguments, asks for approval, and keeps the view of the latest screenshot. */
export class Client {
  #connection: Promise<ServiceConnection> | null = null;
  #latestView: string | null = null;
  /** Questions come one at a time, and acts keep their order however long each answer takes. */
  readonly #queue = pLimit(1);

  constructor(
    private readonly env: NodeJS.ProcessEnv,
    private readonly options: ClientOptions = {},
  ) {}

  /** Connects, or connects again after the service has ended. Callers are served in the order that they called. */
  connection(): Promise<ServiceConnection> {
    const { desktop = this.env.TRUEPOINT_DESKTOP, beforeConnect } = this.options;
    const connect = async (): Promise<ServiceConnection> => {
      await beforeConnect?.();
      return connectToService({ ...this.env, TRUEPOINT_DESKTOP: desktop });
    };
    this.#connection =
      this.#connection?.then((connection) => (connection.open ? connection : connect()), connect) ?? connect();
    return this.#connection;
  }

  /** Runs an operation, and writes its picture to `path` or `thenPath`. */
  async call<Name extends OperationName>(name: Name, given: unknown, signal?: AbortSignal): Promise<Results[Name]> {
    if (name === "run") return (await this.#run(given, true, signal)) as Results[Name];
    const file = (parseArguments(name, given) as Given)[fileArgument(name)];
    if (file !== undefined) requireWritable(file);
    const answer: object = await this.answer(name, given, signal);
    if (file === undefined) return answer as Results[Name];
    if (givesPicture(name)) return (await savePicture(answer as InlinePicture, file)) as Results[Name];
    const { then } = answer as ActResult;
    if (!then) return answer as Results[Name];
    return { ...answer, then: await savePicture(then as InlinePicture, file, "yes") } as Results[Name];
  }

  /** Runs an operation, and writes no file: of `path` and `thenPath` only the ending counts, such as `.png`. */
  async answer<Name extends OperationName>(name: Name, given: unknown, signal?: AbortSignal): Promise<Answer<Name>> {
    if (name === "run") return (await this.#run(given, false, signal)) as Answer<Name>;
    const request = defined(parseArguments(name, given)) as Given;
    const { schema, acts } = operations[name];
    const { guard, leaves } = this.options;
    const refused = acts && guard?.readOnly;
    if ((acts && !refused) || givesPicture(name)) await this.#approved(name, given, signal);

    const follows = name !== "screenshot" && this.#latestView && !choosesView(request);
    const waits = "timeoutMs" in schema.shape && !("timeoutMs" in request);
    const file = request[fileArgument(name)];
    const sent = {
      ...request,
      ...(waits && { timeoutMs: durationFrom(this.env, "TRUEPOINT_TIMEOUT") }),
      ...(follows ? { view: this.#latestView } : this.#viewFor(request)),
      // The service takes no paths: the ending alone tells it the format.
      ...(file && { [fileArgument(name)]: endingOf(file) }),
    };
    signal?.throwIfAborted();
    const connection = await this.connection();
    const answer = await connection.call(
      { operation: name, arguments: sent, guard, leaves, pid: process.pid, client: this.options.name?.() },
      acts,
      signal,
    );
    // The person who gave the name may never see a result.
    for (const { kind, message } of (answer as Partial<ActResult>).warnings ?? []) {
      if (kind === "unknown_app") process.emitWarning(message.replace(/ Tell the person\.$/, ""));
    }
    const picture = (name === "screenshot" ? answer : (answer as ActResult).then) as InlinePicture | null | undefined;
    this.#latestView = picture?.view ?? this.#latestView;
    return answer as Answer<Name>;
  }

  async close(): Promise<void> {
    const connection = this.#connection;
    this.#connection = null;
    (await connection?.catch(() => null))?.close();
  }

  async #run(given: unknown, writesFiles: boolean, signal?: AbortSignal): Promise<RunResult> {
    const { plan, then, thenPath, ...view } = parseArguments("run", given);
    // A model is given no way to read the variables.
    const steps = parsePlan(writesFiles ? withSecrets(plan, this.env) : plan);
    if (!writesFiles) requireNoPictures(steps);
    if (thenPath !== undefined) requireWritable(thenPath);
    for (const step of everyStep(steps)) {
      const file = step.action === "each" ? undefined : (step.arguments as Given)[fileArgument(step.action)];
      if (file !== undefined) requireWritable(file);
    }
    const inView = (own: Given): Given => (choosesView(own) ? own : { ...own, ...view });
    const call = (name: StepName, own: Given): Promise<unknown> => this.call(name, inView(own), signal);
    const inline = (name: StepName, own: Given): Promise<unknown> => this.answer(name, inView(own), signal);
    const host = { call, look: thenPath === undefined ? inline : call, signal, progress: this.options.progress };
    return runPlanThen(steps, { then, thenPath }, host);
  }

  async #approved(operation: string, given: unknown, signal?: AbortSignal): Promise<void> {
    const { approve } = this.options;
    if (!approve) return;
    const answer = this.#queue(
      () => !signal?.aborted && approve({ operation, arguments: defined(given as object) }, signal),
    );
    if ((await answer) === true) return;
    throw new TruepointError("permission_denied", `This ${operation} was not approved.`, {
      fix: "Ask the person what they would like instead.",
    });
  }

  #viewFor({ monitor, cropWindow, isolate, fit, scale, view }: ViewOptions): ViewOptions {
    if (view) return { view };
    const defaults = this.options.view ?? {};
    if (defaults.view && !choosesView({ monitor, cropWindow, fit, scale })) return defaults;
    return {
      ...((monitor ?? cropWindow)
        ? { monitor, cropWindow, isolate }
        : { monitor: defaults.monitor, cropWindow: defaults.cropWindow, isolate: defaults.isolate }),
      ...((fit ?? scale) ? { fit, scale } : { fit: defaults.fit, scale: defaults.scale }),
    };
  }
}

function choosesView(request: ViewOptions): boolean {
  return (Object.keys(viewOptions) as (keyof ViewOptions)[]).some((option) => Boolean(request[option]));
}

function defined(request: object): Record<string, unknown> {
  return Object.fromEntries(Object.entries(request).filter(([, value]) => value !== undefined));
}
