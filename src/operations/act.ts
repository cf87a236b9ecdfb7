import { TruepointError } from "../contract/errors.js";
import type { Request } from "../contract/operations.js";
import { reasons } from "../contract/reasons.js";
import type { ActResult } from "../contract/results.js";
import { parseTarget } from "../contract/target.js";
import { type ElementVerb, isWindowVerb, parseNumber } from "../contract/verbs.js";
import { OutOfReach } from "./choose.js";
import { click } from "./click.js";
import { type Context, lookAgain } from "./context.js";
import { Hands, unfit } from "./hands.js";
import { resolveElement } from "./resolve.js";
import { blur, focus } from "./verbs/focus.js";
import { rangeOf, setNumeric, step } from "./verbs/numbers.js";
import { scrollIntoView } from "./verbs/scroll-into-view.js";
import { select } from "./verbs/select.js";
import { bringWithinReach, check, expand, press, showMenu } from "./verbs/states.js";
import { enterText, fieldIn, selectText } from "./verbs/text.js";
import { windowVerb } from "./window-verbs.js";

const elementVerbs: Record<ElementVerb, (hands: Hands, value: string | undefined) => Promise<ActResult>> = {
  press,
  focus,
  blur,
  toggle: (hands) => check(hands),
  check: (hands) => check(hands, "checked"),
  uncheck: (hands) => check(hands, "unchecked"),
  select,
  expand: (hands) => expand(hands, true),
  collapse: (hands) => expand(hands, false),
  "show-menu": showMenu,
  "scroll-into-view": scrollIntoView,
  increment: (hands) => step(hands, 1),
  decrement: (hands) => step(hands, -1),
  "set-value": setValue,
  "set-numeric-value": (hands, value) => setNumeric(hands, Number(value)),
  "type-text": (hands, value = "") => enterText(hands, value, false),
  "select-text": selectText,
  raw,
};

export async function act(first: Context, request: Request<"act">): Promise<ActResult> {
  const { verb, value, background } = request;
  if (isWindowVerb(verb)) return windowVerb(first, verb, request);
  const need = verb === "scroll-into-view" ? "present" : "usable";
  const [placed, context] = await resolveElement(first, parseTarget(request.target), request, need);
  return elementVerbs[verb](await Hands.on(context, placed, background), value);
}

/** A click that first raises the window and scrolls to a named control, where no action may stand in for it. */
export async function clickOrReach(context: Context, request: Request<"click">): Promise<ActResult> {
  try {
    return await click(context, request);
  } catch (error) {
    if (!(error instanceof OutOfReach) || request.background) throw error;
    const hands = await Hands.on(await lookAgain(context), error.element, false);
    await bringWithinReach(hands);
    const { button, count, modifiers } = request;
    return hands.click({ button, count, modifiers });
  }
}

async function setValue(hands: Hands, value = ""): Promise<ActResult> {
  const { placed } = hands;
  const number = parseNumber(value);
  if (number !== null && (await rangeOf(placed))) return setNumeric(hands, number);
  if ((await placed.role()) === "combobox" && !(await fieldIn(placed))) return select(hands, value);
  if (!(await rangeOf(placed))) {
    if (!/[\r\n]/.test(value) || (await placed.node.states()).has("multiLine")) return enterText(hands, value, true);
    throw new TruepointError("text_not_supported", "A field of one line cannot hold a line end.", {
      fix: "Leave it out, and press Return with `key` if that is what you mean.",
    });
  }
  throw new TruepointError("invalid_arguments", `${JSON.stringify(value)} is not a number.`, {
    fix: "Give one such as 12 or 0.5.",
  });
}

async function raw(hands: Hands, name = ""): Promise<ActResult> {
  const { node, frame } = hands.placed;
  const offered = await node.actions();
  const own =
    offered.find((each) => each === name) ?? offered.find((each) => each.toLowerCase() === name.toLowerCase());
  const result = own === undefined ? null : await hands.action(own);
  if (!result) {
    const fix = offered.length > 0 ? `Its actions are: ${offered.join(", ")}.` : "It has none. Use press.";
    throw await unfit(hands.placed, `has no action ${JSON.stringify(name)}`, fix);
  }
  const warnings =
    frame.toolkit === "gtk3" ? [{ kind: "may_deadlock", message: `Take care: ${reasons.may_deadlock}.` }] : [];
  return { ...result, reason: "requested", warnings };
}
