import { setTimeout as sleep } from "node:timers/promises";
import type { Node } from "../accessibility/node.js";
import { isTimeout } from "../accessibility/peer.js";
import { quirks } from "../accessibility/quirks.js";
import { afterSending, halfDone, TruepointError } from "../contract/errors.js";
import { type Arguments, type OperationName, parseArguments, type Request } from "../contract/operations.js";
import type { ViewOptions } from "../contract/options.js";
import { reasons } from "../contract/reasons.js";
import type { ActResult, Evidence, TypeResult } from "../contract/results.js";
import { centre } from "../geometry/rect.js";
import { pollUntil } from "../input/poll.js";
import { dialogOver } from "../targeting/aim-element.js";
import type { Aim } from "../targeting/aim.js";
import { requireNoPrompt } from "../targeting/guard.js";
import { Placed } from "../targeting/placed.js";
import { describeAim, refusal } from "./choose.js";
import { click } from "./click.js";
import type { Context } from "./context.js";
import { key } from "./key.js";
import { ifBusy, settleMs, verdict } from "./outcome.js";
import { scroll } from "./pointer.js";
import { resolveRef } from "./resolve.js";
import { type } from "./type.js";
import { Watch } from "./verdict.js";
import { lookAgain } from "./waiting.js";

function aimAt(element: Placed): Aim {
  return { element, window: element.frame.window, point: null, action: null, doubts: [], reachable: true, cover: null };
}

/** Works one element in as many steps as it takes, through the same operations that a caller has. */
export class Hands {
  #context: Context;
  #placed: Placed;
  /** Whether something has been done since the last look. */
  #outdated = false;

  static async on(context: Context, placed: Placed, background: boolean): Promise<Hands> {
    return new Hands(context, placed, await context.services.refs.of(placed), background, { sent: false });
  }

  private constructor(
    context: Context,
    placed: Placed,
    readonly ref: string,
    readonly background: boolean,
    private readonly progress: { sent: boolean },
  ) {
    this.#context = context;
    this.#placed = placed;
  }

  /** Goes on with another element of the last look. */
  async onto(placed: Placed): Promise<Hands> {
    const ref = await this.#context.services.refs.of(placed);
    return new Hands(this.#context, placed, ref, this.background, this.progress);
  }

  /** As it was at the last look. */
  get placed(): Placed {
    return this.#placed;
  }

  /** A failure after the first step says that something was sent. */
  async run<Result>(steps: (hands: Hands) => Promise<Result>): Promise<Result> {
    try {
      return await steps(this);
    } catch (error) {
      throw this.progress.sent ? halfDone(error, this.#context.sight.signal) : error;
    }
  }

  async look(): Promise<Context> {
    if (this.#outdated) {
      this.#context = await lookAgain(this.#context, this.#view);
      requireNoPrompt(this.#context.services.guard, this.#context.sight.scene);
      this.#outdated = false;
    }
    return this.#context;
  }

  /** The element in a look that is up to date. */
  async element(): Promise<Placed> {
    const context = await this.look();
    if (this.#placed.frame.sight !== context.sight) this.#placed = await resolveRef(context, this.ref, {});
    return this.#placed;
  }

  /** Makes the next look a new one. */
  forget(): void {
    this.#outdated = true;
  }

  /** Whether a fact of the element comes true while its app may still be at work. Its box is not read anew. */
  comesTo(holds: (fresh: Placed) => Promise<boolean>, of: Placed = this.#placed): Promise<boolean> {
    const { frame, placer, parent, node, space, extents } = of;
    const probe = (): Promise<boolean> =>
      holds(new Placed(frame, placer, parent, node.again(), space, extents)).catch((error: unknown) => {
        if (isTimeout(error)) return false;
        throw error;
      });
    return pollUntil(probe, node.peer.timeoutMs);
  }

  click(more: Partial<Arguments<"click">> = {}): Promise<ActResult> {
    return this.#step("click", click, { target: this.ref, timeoutMs: 0, background: this.background, ...more });
  }

  async key(chord: string, repeat = 1): Promise<ActResult> {
    this.#requireForeground();
    return this.#step("key", key, { chord, repeat, window: this.#windowId });
  }

  async type(text: string): Promise<TypeResult> {
    this.#requireForeground();
    return this.#step("type", type, { text, window: this.#windowId });
  }

  async scroll(target: string, dx: number, dy: number): Promise<ActResult> {
    this.#requireForeground();
    return this.#step("scroll", scroll, { target, dx, dy });
  }

  /** Raises and focuses its window. */
  async activate(): Promise<void> {
    this.#requireForeground();
    const { services, sight } = await this.look();
    const window = sight.windows.find(({ id }) => id === this.#windowId);
    if (!window || window.focused) return;
    await services.desktop.focus(window, centre(this.#placed.box ?? window.content), sight.scene);
    this.forget();
  }

  /** Accessibility works behind a modal dialog, where the app does not expect its controls to be used. */
  async requireUnblocked(): Promise<Aim> {
    const aim = aimAt(await this.element());
    const cover = await dialogOver(this.#placed);
    if (cover) throw refusal({ ...aim, cover, reachable: false }, "modal_dialog", "");
    return aim;
  }

  /** Asks the app through accessibility. Null if it refuses. */
  async ask(via: string, send: (node: Node) => Promise<boolean>, delayMs = 0): Promise<ActResult | null> {
    const aim = await this.requireUnblocked();
    const context = this.#context;
    const { node } = this.#placed;
    const described = await describeAim(context, aim, false);
    let accepted = false;
    const evidence = await new Watch(context.services.desktop, context.sight.scene, aim).around(async () => {
      context.sight.signal.throwIfAborted();
      accepted = await send(node).catch((error: unknown) => Promise.reject(afterSending(error, "maybe")));
      if (!accepted) return;
      this.progress.sent = this.#outdated = true;
      await sleep(delayMs);
      await node.peer.roundTrip().catch(() => {});
    }, settleMs);
    if (!accepted) return null;
    return {
      ...described,
      route: "action",
      via,
      reason: "own_interface",
      ...verdict(evidence, ifBusy(aim), "click it instead"),
    };
  }

  /** Runs the first of these actions that the element has. Null if it has none. */
  async action(...names: string[]): Promise<ActResult | null> {
    const { node, frame } = await this.element();
    const offered = await node.actions();
    const name = names.find((each) => offered.includes(each));
    if (name === undefined) return null;
    // Qt answers only when a menu or dialog that the action opened has closed, but answers a later call before that.
    const send = (own: Node): Promise<boolean> =>
      Promise.race([
        own
          .doAction(offered.indexOf(name))
          .catch((error: unknown) => isTimeout(error) || Promise.reject(error as Error)),
        sleep(settleMs).then(() =>
          own.peer.roundTrip().then(
            () => true,
            () => true,
          ),
        ),
      ]);
    return this.ask(name, send, quirks[frame.toolkit].actionDelayMs);
  }

  /** The result of a verb that had nothing to do. */
  async already(detail: string): Promise<ActResult> {
    const aim = aimAt(await this.element());
    const evidence: Evidence[] = [{ kind: "state", detail }];
    const described = await describeAim(this.#context, aim, false);
    return { ...described, route: "action", via: "none", reason: "already_so", ...verdict(evidence, [], "") };
  }

  /** The result of several steps: the last one's, about the element, and judged by what the verb was to bring about. */
  async conclude(last: ActResult, evidence: Evidence | false, otherwise: string): Promise<ActResult> {
    const { route, via, reason, warnings } = last;
    const described = await describeAim(this.#context, aimAt(this.#placed), false);
    return { ...described, route, via, reason, ...verdict(evidence ? [evidence] : [], warnings, otherwise) };
  }

  get #windowId(): string | undefined {
    const { window } = this.#placed.frame;
    return window.kind === "window" ? window.id : undefined;
  }

  get #view(): ViewOptions {
    return { view: this.#context.view.token };
  }

  #requireForeground(): void {
    if (!this.background) return;
    throw new TruepointError("action_not_supported", `This cannot be done in the background: ${reasons.as_a_person}.`, {
      fix: "Leave the background.",
    });
  }

  async #step<Name extends OperationName, Result>(
    name: Name,
    handler: (context: Context, request: Request<Name>) => Promise<Result>,
    given: object,
  ): Promise<Result> {
    const context = await this.look();
    const result = await handler(context, parseArguments(name, { ...given, ...this.#view }));
    this.progress.sent = this.#outdated = true;
    return result;
  }
}

export async function unfit(placed: Placed, what: string, fix: string): Promise<TruepointError> {
  return new TruepointError("action_not_supported", `This ${await placed.role()} ${what}.`, { fix });
}
