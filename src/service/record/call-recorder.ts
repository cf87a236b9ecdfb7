import { asTruepointError } from "../../contract/errors.js";
import { givesPicture, operations } from "../../contract/operations.js";
import type { ActResult } from "../../contract/results/acts.js";
import type { InlinePicture } from "../../contract/results/observe.js";
import type { Replay, TracedCall, TracedStep } from "../../contract/trace.js";
import type { Surface } from "../../desktops/desktop.js";
import { focusedWindow } from "../../desktops/scene.js";
import { makeView } from "../../geometry/view.js";
import { encode } from "../../imaging/picture.js";
import { type CallObserver, type Context, look, type Services } from "../../operations/context.js";
import { largestPicture } from "../../operations/record/pictures.js";
import { isReplayed, ownArguments, replayOf } from "../../operations/record/replay.js";
import { secrecyOf } from "../../operations/record/secrecy.js";
import { isolatedBy } from "../../operations/targets/isolated.js";
import { isPermitted } from "../../policy/access.js";
import type { Caller } from "../../policy/gate.js";
import type { Aim } from "../../targeting/routing/aim.js";
import type { Element } from "../../targeting/tree/element.js";
import { focusIn } from "../../targeting/tree/focused.js";
import { ActPictures } from "./act-pictures.js";
import type { Call } from "./call.js";
import { EnteredText } from "./entered-text.js";
import type { Trace } from "./trace.js";
import { enteredBy } from "./typed.js";

type Settled = PromiseSettledResult<unknown>;

const maxSteps = 200;
const nearSecrets = "A password prompt or a password manager was open, and this connection may read those.";

/** Collects what a trace says of one call. Nothing that fails here fails the call. */
export class CallRecorder implements CallObserver {
  #at = Date.now();
  #started = performance.now();
  #durationMs: number | null = null;
  readonly #steps: TracedStep[] = [];
  readonly #entered: EnteredText;
  #pictures: ActPictures | null = null;
  #replay: Replay | undefined;
  /** What the caller saw, if it asked for a picture. */
  #seen: { webp: Buffer; width: number; height: number } | null = null;
  /** The password prompts and managers that the caller may see, by their ids. No trace may. */
  readonly #secret = new Set<string>();
  /** The node in which the last key that was typed may have moved the focus. */
  #leftField: string | undefined;
  #servicesFor: ((caller: Caller) => Services) | null = null;

  constructor(
    private readonly trace: Trace,
    private readonly call: Call,
  ) {
    this.#entered = new EnteredText(trace, call);
  }

  /** At the call's turn. `servicesFor` gives a new gate, which waits for nothing. */
  async before(servicesFor: (caller: Caller) => Services): Promise<void> {
    const { name, request, caller } = this.call;
    this.#servicesFor = servicesFor;
    await this.#findSecrets();
    try {
      const isolated = isolatedBy(request);
      const covered = request.background ? isolated : undefined;
      if (operations[name].acts)
        this.#pictures = new ActPictures(this.trace, () => servicesFor(this.#strictCaller), covered);
      await this.#pictures?.before();
      const services = servicesFor(caller);
      // The act has yet to raise the window.
      if (isolated !== undefined) services.gate.isolate(isolated);
      const context = isReplayed(name, request) && (await look(services, request));
      if (context) this.#replay = await replayOf(context, name, request);
      // A key does not search for the field that it goes to, and knows it only once that has been found.
      const window = context && name === "key" && enteredBy(request) !== null && focusedWindow(context.cache.scene);
      if (window && isPermitted(window)) await focusIn(context.cache, window, true).catch(() => {});
    } catch (error) {
      this.#replay = { steps: [], caveat: `has no step: ${asTruepointError(error).message.replace(/\.$/, "")}` };
    }
    [this.#at, this.#started] = [Date.now(), performance.now()];
  }

  step(step: string): void {
    const last = this.#steps.at(-1);
    if (last?.step === step) last.times++;
    else if (this.#steps.push({ step, times: 1, atMs: this.#elapsedMs }) > maxSteps)
      this.#steps.splice(maxSteps / 2, 1);
  }

  async aimed(context: Context, aim: Aim): Promise<void> {
    if (!this.#pictures) return;
    this.#entered.aimedAt(
      await secrecyOf(context.services.gate, aim.element, aim.window).catch(() => "password" as const),
    );
    await this.#pictures.aimed(context, aim);
  }

  async typing({ services }: Context, text: string, element: Element | null, window: Surface | null): Promise<void> {
    // After a Tab or a Return, an app may be late to tell that the focus has gone on to a password.
    const mayBeLate = text !== "" && element?.node.id === this.#leftField && (await element?.role()) === "textbox";
    this.#leftField = text === "" ? element?.node.id : undefined;
    const secrecy = await secrecyOf(services.gate, element, window).catch(() => "unknown" as const);
    this.#entered.typed(text, mayBeLate && secrecy === "plain" ? "unknown" : secrecy);
  }

  /** Before the next act begins. `services` are the call's own. */
  async after(services: Services, result: unknown): Promise<void> {
    this.#durationMs = this.#elapsedMs;
    await this.#findSecrets();
    await this.#pictures?.after(services, result as ActResult | undefined, this.call.name === "drag");
    if (!result || !givesPicture(this.call.name) || this.#secret.size > 0 || this.trace.noMorePictures) return;
    const { base64, width, height } = result as InlinePicture;
    const { size } = makeView({ x: 0, y: 0, width, height }, { fit: largestPicture });
    const webp = await encode({ png: Buffer.from(base64, "base64") }, size, "webp").catch(() => null);
    this.#seen = webp && { webp, ...size };
  }

  /** Null for a call that has not ended. */
  write(outcome: Settled | null): void {
    const { name, request, caller } = this.call;
    const result = outcome?.status === "fulfilled" ? (outcome.value as Partial<ActResult>) : undefined;
    const error = outcome?.status === "rejected" ? asTruepointError(outcome.reason).toJSON() : undefined;
    const isNearSecret = this.#secret.size > 0;
    const isInSecret = isNearSecret && (!result?.window || this.#secret.has(result.window.id));
    const entered = this.#entered.conclude(!result || isInSecret);
    const withheld = isNearSecret
      ? nearSecrets
      : name === "clipboard" && result
        ? "The clipboard may hold a password."
        : undefined;
    const { webp, ...size } = this.#seen ?? { width: 0, height: 0 };
    const traced: TracedCall = {
      at: this.#at,
      durationMs: this.#durationMs ?? this.#elapsedMs,
      client: caller.name ?? "library",
      operation: name,
      arguments: isInSecret ? {} : entered.inArguments(ownArguments(name, request)),
      result: result && !withheld ? withoutPictures(result) : undefined,
      error:
        error && withheld
          ? { ...error, message: "", fix: "", lastObserved: null, condition: null, candidates: [] }
          : error,
      effect: result?.effect,
      withheld: outcome ? withheld : "It had not ended when the trace was stopped.",
      steps: this.#steps,
      ...this.#pictures?.shots(),
      ...(webp && { after: this.trace.addPicture(webp, size) }),
      replay: isReplayed(name, request) ? this.#finalReplay(outcome, isInSecret, entered.inSteps) : undefined,
    };
    this.trace.add(traced, entered.hidden);
  }

  #finalReplay(
    outcome: Settled | null,
    isInSecret: boolean,
    marked: (steps: Replay["steps"]) => Replay["steps"],
  ): Replay {
    if (outcome?.status !== "fulfilled") {
      const isUnsent = outcome && asTruepointError(outcome.reason).sent === "no";
      return {
        steps: [],
        caveat: isUnsent ? undefined : "has no step, since it did not finish, but it may have had an effect",
      };
    }
    if (isInSecret) return { steps: [], caveat: "has no step, since it may have been in a password prompt or manager" };
    return { ...this.#replay, steps: marked(this.#replay?.steps ?? []) };
  }

  get #elapsedMs(): number {
    return Math.round(performance.now() - this.#started);
  }

  /** A page is passed around, so it shows no password manager even where the caller may see one. */
  get #strictCaller(): Caller {
    const { caller } = this.call;
    return { ...caller, guard: { ...caller.guard, allowPasswordPrompts: false } };
  }

  async #findSecrets(): Promise<void> {
    const { caller } = this.call;
    if (!caller.guard.allowPasswordPrompts || !this.#servicesFor) return;
    const [own, strict] = [caller, this.#strictCaller].map(this.#servicesFor) as [Services, Services];
    const scene = await own.gate.scene().catch(() => null);
    for (const surface of scene?.surfaces ?? [])
      if (isPermitted(surface) && strict.gate.access.refusalOf(surface)) this.#secret.add(surface.id);
  }
}

/** A view's token means nothing to a reader. */
function withoutPictures(result: object): object {
  const { then } = result as Partial<ActResult>;
  return { ...result, base64: undefined, view: undefined, ...(then && { then: withoutPictures(then) }) };
}
