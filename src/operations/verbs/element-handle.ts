import type { Send } from "../../accessibility/commands.js";
import type { Node } from "../../accessibility/node.js";
import { isTimeout } from "../../accessibility/peer.js";
import { TruepointError } from "../../contract/errors.js";
import { type Arguments, parseArguments } from "../../contract/operations.js";
import { reasons } from "../../contract/reasons.js";
import type { ActResult, Evidence, TypeResult } from "../../contract/results/acts.js";
import { centre } from "../../geometry/rect.js";
import type { Point } from "../../geometry/spaces.js";
import { imagePoint } from "../../geometry/view.js";
import type { Piece } from "../../input/text.js";
import { dialogOver } from "../../targeting/routing/aim-element.js";
import { type Aim, aimWithoutPoint } from "../../targeting/routing/aim.js";
import { Element } from "../../targeting/tree/element.js";
import { type Context, refreshContext, type Services } from "../context.js";
import { EffectWatcher } from "../effects/effect-watcher.js";
import { sendAction } from "../effects/send-action.js";
import { ifBusy, verdict } from "../effects/verdict.js";
import { key } from "../keyboard/key.js";
import { typePieces } from "../keyboard/type-pieces.js";
import { refusal } from "../pointer/choose-route.js";
import { click } from "../pointer/click.js";
import { scroll } from "../pointer/scroll.js";
import { describeAim } from "../targets/describe.js";
import { resolveRef } from "../targets/resolve.js";
import { untilSent } from "../targets/waiting.js";

const aimAt = (element: Element): Aim => aimWithoutPoint(element.frame.window, element);

/** Works one element in as many steps as it takes, through the same operations that a caller has. */
export class ElementHandle {
  #context: Context;
  #element: Element;
  /** Whether something has been done since the last look. */
  #outdated = false;

  static async on(context: Context, element: Element, background: boolean): Promise<ElementHandle> {
    return new ElementHandle(context, element, await context.services.refs.of(element), background);
  }

  private constructor(
    context: Context,
    element: Element,
    readonly ref: string,
    readonly background: boolean,
  ) {
    this.#context = context;
    this.#element = element;
  }

  /** Goes on with another element of the last look. */
  async onto(element: Element): Promise<ElementHandle> {
    const ref = await this.#context.services.refs.of(element);
    return new ElementHandle(this.#context, element, ref, this.background);
  }

  /** As it was at the last look. */
  get element(): Element {
    return this.#element;
  }

  get services(): Services {
    return this.#context.services;
  }

  async look(): Promise<Context> {
    if (this.#outdated) {
      const context = await refreshContext(this.#context);
      // The points of later steps are worked out from this look.
      this.#context = { ...context, origin: context.cache.scene };
      this.#outdated = false;
    }
    return this.#context;
  }

  /** The element in a look that is up to date. */
  async current(): Promise<Element> {
    const context = await this.look();
    if (this.#element.frame.cache !== context.cache) this.#element = await resolveRef(context, this.ref, {});
    return this.#element;
  }

  /** The element in a new look. */
  reread(): Promise<Element> {
    this.forget();
    return this.current();
  }

  /** Makes the next look a new one. */
  forget(): void {
    this.#outdated = true;
  }

  /** Whether a fact of the element comes true while its app may still be at work. Its box is not read anew. */
  waitFor(holds: (fresh: Element) => Promise<boolean>, of: Element = this.#element): Promise<boolean> {
    const probe = (): Promise<boolean> =>
      holds(of.fresh()).catch((error: unknown) => {
        if (isTimeout(error)) return false;
        throw error;
      });
    return this.services.progress.poll(probe, of.node.peer.timeoutMs);
  }

  click(more: Partial<Arguments<"click">> = {}): Promise<ActResult> {
    const request = parseArguments("click", { background: this.background, ...more });
    return this.#step((context) => click(context, request, { form: "ref", ref: this.ref }));
  }

  async key(chord: string, repeat = 1): Promise<ActResult> {
    this.#requireForeground();
    return this.#step((context) => key(context, parseArguments("key", { chord, repeat, window: this.#windowId })));
  }

  /** It stops if the element loses the focus. */
  async type(pieces: readonly Piece[]): Promise<TypeResult> {
    this.#requireForeground();
    return this.#step((context) => typePieces(context, pieces, { window: this.#windowId }, this.#element));
  }

  async scroll(point: Point<"layout">, dx: number, dy: number): Promise<ActResult> {
    this.#requireForeground();
    const { x, y } = imagePoint((await this.look()).view, point);
    const request = parseArguments("scroll", { target: `${x},${y}`, dx, dy });
    // The point is the element's, whichever window the caller's picture shows.
    return this.#step((context) => scroll({ ...context, view: { ...context.view, isolated: null } }, request));
  }

  /** Raises and focuses its window. */
  async activate(): Promise<void> {
    this.#requireForeground();
    const { services, cache } = await this.look();
    const window = cache.windows.find(({ id }) => id === this.#windowId);
    if (!window || window.focused) return;
    await services.gate.focus(window, centre(this.#element.box ?? window.content));
    this.forget();
  }

  /** Accessibility works behind a modal dialog, where the app does not expect its controls to be used. */
  async requireUnblocked(): Promise<Aim> {
    const aim = aimAt(await this.current());
    const cover = await dialogOver(this.#element);
    if (cover) throw refusal({ ...aim, cover, reachable: false }, "modal_dialog", "");
    return aim;
  }

  /** Asks the app through accessibility. Null if it refuses. */
  ask(
    via: string,
    command: (send: Send, node: Node) => Promise<boolean>,
    aimsAtFocus = false,
  ): Promise<ActResult | null> {
    const work = ({ services }: Context, { frame, node }: Element): Promise<boolean> =>
      command(services.gate.commands(frame.window), node);
    return this.#throughAccessibility(via, work, aimsAtFocus);
  }

  /** Runs the first of these actions that the element has. Null if it has none. */
  async action(...names: string[]): Promise<ActResult | null> {
    const offered = await (await this.current()).node.actions();
    const name = names.find((each) => offered.includes(each));
    if (name === undefined) return null;
    const work = (context: Context, element: Element): Promise<boolean> =>
      sendAction(context, element, offered.indexOf(name)).then(() => true);
    return this.#throughAccessibility(name, work, false);
  }

  #throughAccessibility(
    via: string,
    work: (context: Context, element: Element) => Promise<boolean>,
    aimsAtFocus: boolean,
  ): Promise<ActResult | null> {
    return this.#step(async (context) => {
      const aim = await this.requireUnblocked();
      const described = await describeAim(context, aim, false);
      const refused = new Error("refused");
      const send = async (): Promise<void> => {
        if (!(await work(context, this.#element))) throw refused;
      };
      const seen = await new EffectWatcher(context, aim, { aimsAtFocus }).around(send).catch((error: unknown) => {
        if (error !== refused) throw error;
      });
      if (!seen) return null;
      return {
        ...described,
        route: "action",
        via,
        reason: "own_interface",
        ...verdict(seen, ifBusy(aim), "click it instead"),
      };
    });
  }

  /** The result of a verb that had nothing to do. */
  async already(detail: string): Promise<ActResult> {
    const aim = aimAt(await this.current());
    const evidence: Evidence[] = [{ kind: "state", detail }];
    const described = await describeAim(this.#context, aim, false);
    return { ...described, route: "action", via: "none", reason: "already_so", ...verdict(evidence, [], "") };
  }

  /** The result of several steps: the last one's, about the element, and judged by what the verb was to bring about. */
  async conclude(last: ActResult, evidence: Evidence | false, otherwise: string): Promise<ActResult> {
    const { route, via, reason, warnings } = last;
    const described = await describeAim(this.#context, aimAt(this.#element), false);
    return { ...described, route, via, reason, ...verdict(evidence ? [evidence] : [], warnings, otherwise) };
  }

  get #windowId(): string | undefined {
    const { window } = this.#element.frame;
    return window.kind === "window" ? window.id : undefined;
  }

  #requireForeground(): void {
    if (!this.background) return;
    throw new TruepointError("action_not_supported", `This cannot be done in the background: ${reasons.as_a_person}.`, {
      fix: "Leave the background.",
    });
  }

  async #step<Result>(attempt: (context: Context) => Promise<Result>): Promise<Result> {
    const { progress } = this.services;
    const { sendings } = progress;
    const result = await untilSent(await this.look(), (context) => attempt((this.#context = context)));
    this.#outdated ||= progress.sendings > sendings;
    return result;
  }
}

export async function unsupportedVerb(element: Element, what: string, fix: string): Promise<TruepointError> {
  return new TruepointError("action_not_supported", `This ${await element.role()} ${what}.`, { fix });
}
