import { setNumber } from "../../accessibility/commands.js";
import { TruepointError } from "../../contract/errors.js";
import type { ActResult } from "../../contract/results/acts.js";
import type { Warning } from "../../contract/results/common.js";
import { piecesOf } from "../../input/text.js";
import { rangeOf, valueOf } from "../../targeting/tree/content.js";
import type { Element } from "../../targeting/tree/element.js";
import { type ElementHandle, unsupportedVerb } from "./element-handle.js";
import { focus } from "./focus.js";
import { enterText, fieldIn } from "./text.js";

type Value = string | number | undefined;

/** A spin button may have no range. */
export async function takesNumber(element: Element): Promise<boolean> {
  const role = await element.role();
  return role === "spinbutton" || (["slider", "scrollbar"].includes(role) && (await rangeOf(element)) !== null);
}

async function requireNumber(element: Element): ReturnType<typeof valueOf> {
  if (await takesNumber(element)) return valueOf(element);
  throw await unsupportedVerb(element, "has no number to set", "Use set-value for text, and select for an option.");
}

async function conclude(
  handle: ElementHandle,
  last: ActResult,
  before: Value,
  wanted: number | null,
): Promise<ActResult> {
  let now = before;
  await handle.waitFor(async (fresh) => (now = (await valueOf(fresh)).value ?? before) !== before);
  const differs = wanted !== null && now !== before && Math.abs(Number(now) - wanted) > Math.abs(wanted) * 1e-6;
  const warnings: Warning[] = differs ? [{ kind: "value_differs", message: `The control made it ${now}.` }] : [];
  const evidence = now !== before && ({ kind: "value", detail: `its value is ${now}` } as const);
  return handle.conclude({ ...last, warnings }, evidence, "drag it, or use the keyboard");
}

export async function setNumeric(handle: ElementHandle, wanted: number): Promise<ActResult> {
  const { element, background } = handle;
  const { value, min = 0, max = 0 } = await requireNumber(element);
  if (max > min && (wanted < min || wanted > max)) {
    throw new TruepointError("invalid_arguments", `${wanted} is outside the control's range.`, {
      fix: `Give a number from ${min} to ${max}.`,
    });
  }
  if (String(wanted) === String(value)) return handle.already(`its value was already ${value}`);
  // A page's script hears of keys, and may not hear of a number that is set.
  const isTyped =
    typeof value !== "number" || (element.space.document && !background && (await element.role()) === "spinbutton");
  if (isTyped && (await fieldIn(element))) return enterText(handle, String(wanted), true);
  const last = isTyped
    ? await typeDigits(handle, wanted)
    : await handle.ask("CurrentValue", (send, node) => setNumber(send, node, wanted));
  if (!last)
    throw await unsupportedVerb(handle.element, "refused the number", "Drag it, or use increment and decrement.");
  return conclude(handle, last, value, wanted);
}

/** For a spin button without a field, such as a part of a date. */
async function typeDigits(handle: ElementHandle, wanted: number): Promise<ActResult | null> {
  if ((await focus(handle)).effect !== "confirmed") return null;
  return { ...(await handle.type(piecesOf(String(wanted)))), reason: "as_a_person" };
}

export async function step(handle: ElementHandle, sign: 1 | -1): Promise<ActResult> {
  const { value, min = 0, max = 0 } = await requireNumber(handle.element);
  if (max > min && value === (sign > 0 ? max : min)) return handle.already(`its value was already ${value}, its limit`);
  const size = max > min ? await handle.element.node.step() : 0;
  const next = Math.max(min, Math.min(max, Number(value) + sign * size));
  // Where a spin button does not give its step, its action may go by a tenth of the range.
  const needsKey = size === 0 && !handle.background && (await handle.element.role()) === "spinbutton";
  const last =
    (needsKey ? null : await handle.action(...(sign > 0 ? ["Increase", "increment"] : ["Decrease", "decrement"]))) ??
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
