import { setNumber } from "../../accessibility/commands.js";
import { TruepointError } from "../../contract/errors.js";
import type { ActResult } from "../../contract/results/acts.js";
import type { Warning } from "../../contract/results/common.js";
import type { Element } from "../../targeting/tree/element.js";
import { type ElementHandle, unsupportedVerb } from "./element-handle.js";
import { focus } from "./focus.js";

type Range = NonNullable<Awaited<ReturnType<Element["node"]["range"]>>>;

export async function rangeOf(element: Element): Promise<Range | null> {
  return ["slider", "spinbutton", "scrollbar"].includes(await element.role()) ? element.node.range() : null;
}

async function requireRange(element: Element): Promise<Range> {
  const range = await rangeOf(element);
  if (range) return range;
  throw await unsupportedVerb(element, "has no number to set", "Use set-value for text, and select for an option.");
}

async function conclude(
  handle: ElementHandle,
  last: ActResult,
  before: number,
  wanted: number | null,
): Promise<ActResult> {
  let now = before;
  await handle.waitFor(async ({ node }) => (now = (await node.range())?.value ?? before) !== before);
  const differs = wanted !== null && now !== before && Math.abs(now - wanted) > Math.abs(wanted) * 1e-6;
  const warnings: Warning[] = differs ? [{ kind: "value_differs", message: `The control made it ${now}.` }] : [];
  const evidence = now !== before && ({ kind: "value", detail: `its value is ${now}` } as const);
  return handle.conclude({ ...last, warnings }, evidence, "drag it, or use the keyboard");
}

export async function setNumeric(handle: ElementHandle, wanted: number): Promise<ActResult> {
  const { value, min, max } = await requireRange(handle.element);
  // A page's number field may have no limits, and then gives both as zero.
  if (max > min && (wanted < min || wanted > max)) {
    throw new TruepointError("invalid_arguments", `${wanted} is outside the control's range.`, {
      fix: `Give a number from ${min} to ${max}.`,
    });
  }
  if (wanted === value) return handle.already(`its value was already ${value}`);
  const last = await handle.ask("CurrentValue", (send, node) => setNumber(send, node, wanted));
  if (!last)
    throw await unsupportedVerb(handle.element, "refused the number", "Drag it, or use increment and decrement.");
  return conclude(handle, last, value, wanted);
}

export async function step(handle: ElementHandle, sign: 1 | -1): Promise<ActResult> {
  const { value, min, max } = await requireRange(handle.element);
  if (max > min && value === (sign > 0 ? max : min)) return handle.already(`its value was already ${value}, its limit`);
  const size = await handle.element.node.step();
  const next = max > min ? Math.max(min, Math.min(max, value + sign * size)) : value + sign * size;
  const last =
    (await handle.action(...(sign > 0 ? ["Increase", "increment"] : ["Decrease", "decrement"]))) ??
    (size > 0 ? await handle.ask("CurrentValue", (send, node) => setNumber(send, node, next)) : null) ??
    (await byKey(handle, sign));
  return conclude(handle, last, value, null);
}

async function byKey(handle: ElementHandle, sign: 1 | -1): Promise<ActResult> {
  await focus(handle);
  const { box } = handle.element;
  const [more, less] =
    (await handle.element.role()) === "slider" && box && box.width > box.height ? ["Right", "Left"] : ["Up", "Down"];
  return { ...(await handle.key(sign > 0 ? more : less)), reason: "as_a_person" };
}
