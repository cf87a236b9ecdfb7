import { TruepointError } from "../contract/errors.js";
import type { Request } from "../contract/operations.js";
import { defaultTimeoutMs } from "../contract/options.js";
import { reasons } from "../contract/reasons.js";
import type { ActResult } from "../contract/results.js";
import { parseTarget } from "../contract/target.js";
import { type ElementVerb, isWindowVerb, parseNumber } from "../contract/verbs.js";
import type { Context } from "./context.js";
import { Hands, unfit } from "./hands.js";
import { resolveElement } from "./resolve.js";
import { blur, focus } from "./verbs/focus.js";
import { rangeOf, setNumeric, step } from "./verbs/numbers.js";
import { scrollIntoView } from "./verbs/scroll-into-view.js";
import { select } from "./verbs/select.js";
import { check, expand, press, showMenu } from "./verbs/states.js";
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
  const waitMs = request.timeoutMs ?? defaultTimeoutMs;
  const [placed, context] = await resolveElement(first, parseTarget(request.target), request, need, waitMs);
  return (await Hands.on(context, placed, background)).run((hands) => elementVerbs[verb](hands, value));
}

async function setValue(hands: Hands, value = ""): Promise<ActResult> {
  const { placed } = hands;
  const number = parseNumber(value);
  if (number !== null && (await rangeOf(placed))) return setNumeric(hands, number);
  if ((await placed.role()) === "combobox" && !(await fieldIn(placed))) return select(hands, value);
  if (!(await rangeOf(placed))) return enterText(hands, value, true);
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
    throw await unfit(hands.placed, `${own ? "refused the" : "has no"} action ${JSON.stringify(name)}`, fix);
  }
  const warnings =
    frame.toolkit === "gtk3" ? [{ kind: "may_deadlock", message: `Take care: ${reasons.may_deadlock}.` }] : [];
  return { ...result, reason: "requested", warnings };
}
