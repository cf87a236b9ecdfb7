import type { Send } from "../accessibility/commands.js";
import type { Node } from "../accessibility/node.js";
import { isTimeout } from "../accessibility/peer.js";
import { TruepointError } from "../contract/errors.js";
import { type Arguments, parseArguments } from "../contract/operations.js";
import { reasons } from "../contract/reasons.js";
import type { ActResult, Evidence, TypeResult } from "../contract/results.js";
import { centre } from "../geometry/rect.js";
import type { Piece } from "../input/text.js";
import { dialogOver } from "../targeting/aim-element.js";
import type { Aim } from "../targeting/aim.js";
import { Placed } from "../targeting/placed.js";
import { describeAim, refusal } from "./choose.js";
import { click } from "./click.js";
import { type Context, lookAgain, type Services } from "./context.js";
import { key } from "./key.js";
import { ifBusy, verdict } from "./outcome.js";
import { scroll } from "./pointer.js";
import { resolveRef } from "./resolve.js";
import { sendAction } from "./send-action.js";
import { typePieces } from "./type.js";
import { Watch } from "./verdict.js";
import { untilSent } from "./waiting.js";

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
    return new Hands(context, placed, await context.services.refs.of(placed), background);
  }

  private constructor(
    context: Context,
    placed: Placed,
    readonly ref: string,
    readonly background: boolean,
  ) {
    this.#context = context;
    this.#placed = placed;
  }

  /** Goes on with another element of the last look. */
  async onto(placed: Placed): Promise<Hands> {
    const ref = await this.#context.services.refs.of(placed);
    return new Hands(this.#context, placed, ref, this.background);
  }

  /** As it was at the last look. */
  get placed(): Placed {
    return this.#placed;
  }

  get services(): Services {
    return this.#context.services;
  }

  async look(): Promise<Context> {
    if (this.#outdated) {
      const context = await lookAgain(this.#context);
      // The points of later steps are worked out from this look.
      this.#context = { ...context, origin: context.sight.scene };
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
    const probe = (): Promise<boolean> =>
      holds(of.again()).catch((error: unknown) => {
        if (isTimeout(error)) return false;
        throw error;
      });
    return this.services.progress.poll(probe, of.node.peer.timeoutMs);
  }

  click(more: Partial<Arguments<"click">> = {}): Promise<ActResult> {
    const request = parseArguments("click", { target: this.ref, background: this.background, ...more });
    return this.#step((context) => click(context, request));
  }

  async key(chord: string, repeat = 1): Promise<ActResult> {
    this.#requireForeground();
    return this.#step((context) => key(context, parseArguments("key", { chord, repeat, window: this.#windowId })));
  }

  /** It stops if the element loses the focus. */
  async type(pieces: readonly Piece[]): Promise<TypeResult> {
    this.#requireForeground();
    return this.#step((context) => typePieces(context, pieces, { window: this.#windowId }, this.#placed));
  }

  async scroll(target: string, dx: number, dy: number): Promise<ActResult> {
    this.#requireForeground();
    return this.#step((context) => scroll(context, parseArguments("scroll", { target, dx, dy })));
  }

  /** Raises and focuses its window. */
  async activate(): Promise<void> {
    this.#requireForeground();
    const { services, sight } = await this.look();
    const window = sight.windows.find(({ id }) => id === this.#windowId);
    if (!window || window.focused) return;
    await services.gate.focus(window, centre(this.#placed.box ?? window.content));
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
  ask(
    via: string,
    command: (send: Send, node: Node) => Promise<boolean>,
    aimsAtFocus = false,
  ): Promise<ActResult | null> {
    const work = ({ services }: Context, { frame, node }: Placed): Promise<boolean> =>
      command(services.gate.commands(frame.window), node);
    return this.#throughAccessibility(via, work, aimsAtFocus);
  }

  /** Runs the first of these actions that the element has. Null if it has none. */
  async action(...names: string[]): Promise<ActResult | null> {
    const offered = await (await this.element()).node.actions();
    const name = names.find((each) => offered.includes(each));
    if (name === undefined) return null;
    const work = (context: Context, placed: Placed): Promise<boolean> =>
      sendAction(context, placed, offered.indexOf(name)).then(() => true);
    return this.#throughAccessibility(name, work, false);
  }

  #throughAccessibility(
    via: string,
    work: (context: Context, placed: Placed) => Promise<boolean>,
    aimsAtFocus: boolean,
  ): Promise<ActResult | null> {
    return this.#step(async (context) => {
      const aim = await this.requireUnblocked();
      const described = await describeAim(context, aim, false);
      const refused = new Error("refused");
      const send = async (): Promise<void> => {
        if (!(await work(context, this.#placed))) throw refused;
      };
      const seen = await new Watch(context, aim, aimsAtFocus).around(send).catch((error: unknown) => {
        if (error !== refused) throw error;
      });
      if (!seen) return null;
      return {
        ...described,
        route: "action",
        via,
        reason: "own_interface",
        ...verdict(seen.found, ifBusy(aim), "click it instead"),
      };
    });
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

export async function unfit(placed: Placed, what: string, fix: string): Promise<TruepointError> {
  return new TruepointError("action_not_supported", `This ${await placed.role()} ${what}.`, { fix });
}
