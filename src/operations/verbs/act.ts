import { TruepointError } from "../../contract/errors.js";
import type { Request } from "../../contract/operations.js";
import { reasons } from "../../contract/reasons.js";
import type { ActResult } from "../../contract/results/acts.js";
import { parseTarget } from "../../contract/target.js";
import { type ElementVerb, isWindowVerb, parseNumber } from "../../contract/verbs.js";
import { rangeOf } from "../../targeting/tree/content.js";
import { type Context, refreshContext } from "../context.js";
import { OutOfReach } from "../pointer/choose-route.js";
import { click } from "../pointer/click.js";
import { scrollIntoView } from "../scrolling/scroll-into-view.js";
import { resolveElement } from "../targets/resolve.js";
import { windowVerb } from "../windows/window-verbs.js";
import { ElementHandle, unsupportedVerb } from "./element-handle.js";
import { blur, focus } from "./focus.js";
import { setNumeric, step, takesNumber } from "./numbers.js";
import { selectText } from "./select-text.js";
import { select } from "./select.js";
import { bringWithinReach, check, expand, press, showMenu } from "./states.js";
import { enterText, fieldIn } from "./text.js";

const elementVerbs: Record<ElementVerb, (handle: ElementHandle, value: string | undefined) => Promise<ActResult>> = {
  press,
  focus,
  blur,
  toggle: (handle) => check(handle),
  check: (handle) => check(handle, "checked"),
  uncheck: (handle) => check(handle, "unchecked"),
  select,
  expand: (handle) => expand(handle, true),
  collapse: (handle) => expand(handle, false),
  "show-menu": showMenu,
  "scroll-into-view": scrollIntoView,
  increment: (handle) => step(handle, 1),
  decrement: (handle) => step(handle, -1),
  "set-value": setValue,
  "set-numeric-value": (handle, value) => setNumeric(handle, Number(value)),
  "type-text": (handle, value = "") => enterText(handle, value, false),
  "select-text": selectText,
  raw,
};

export async function act(first: Context, request: Request<"act">): Promise<ActResult> {
  const { verb, value, background } = request;
  if (isWindowVerb(verb)) return windowVerb(first, verb, request);
  const need = verb === "scroll-into-view" ? "present" : "usable";
  const [element, context] = await resolveElement(first, parseTarget(request.target), request, need);
  return elementVerbs[verb](await ElementHandle.on(context, element, background), value);
}

/** A click that first raises the window and scrolls to a named control, where no action may stand in for it. */
export async function clickAfterRevealing(context: Context, request: Request<"click">): Promise<ActResult> {
  try {
    return await click(context, request);
  } catch (error) {
    if (!(error instanceof OutOfReach) || request.background) throw error;
    const handle = await ElementHandle.on(await refreshContext(context), error.element, false);
    await bringWithinReach(handle);
    const { button, count, modifiers } = request;
    return handle.click({ button, count, modifiers });
  }
}

async function setValue(handle: ElementHandle, value = ""): Promise<ActResult> {
  const { element } = handle;
  const number = parseNumber(value);
  if (number !== null && (await takesNumber(element))) return setNumeric(handle, number);
  if ((await element.role()) === "combobox" && !(await fieldIn(element))) return select(handle, value);
  if (!(await rangeOf(element))) {
    if (!/[\r\n]/.test(value) || (await element.node.states()).has("multiLine")) return enterText(handle, value, true);
    throw new TruepointError("text_not_supported", "A field of one line cannot hold a line end.", {
      fix: "Leave it out, and press Return with `key` if that is what you mean.",
    });
  }
  throw new TruepointError("invalid_arguments", `${JSON.stringify(value)} is not a number.`, {
    fix: "Give one such as 12 or 0.5.",
  });
}

async function raw(handle: ElementHandle, name = ""): Promise<ActResult> {
  const { node, toolkit } = handle.element;
  const offered = await node.actions();
  const own =
    offered.find((each) => each === name) ?? offered.find((each) => each.toLowerCase() === name.toLowerCase());
  const result = own === undefined ? null : await handle.action(own);
  if (!result) {
    const fix = offered.length > 0 ? `Its actions are: ${offered.join(", ")}.` : "It has none. Use press.";
    throw await unsupportedVerb(handle.element, `has no action ${JSON.stringify(name)}`, fix);
  }
  const risk = toolkit.actionRisk;
  const warnings = risk ? [{ kind: risk, message: `Take care: ${reasons[risk]}.` }] : [];
  return { ...result, reason: "requested", warnings };
}
