import { setNumber } from "../../accessibility/commands.js";
import { TruepointError } from "../../contract/errors.js";
import type { ActResult } from "../../contract/results.js";
import type { Placed } from "../../targeting/placed.js";
import { type Hands, unfit } from "../hands.js";
import { focus } from "./focus.js";

type Range = NonNullable<Awaited<ReturnType<Placed["node"]["range"]>>>;

export async function rangeOf(placed: Placed): Promise<Range | null> {
  return ["slider", "spinbutton", "scrollbar"].includes(await placed.role()) ? placed.node.range() : null;
}

async function requireRange(placed: Placed): Promise<Range> {
  const range = await rangeOf(placed);
  if (range) return range;
  throw await unfit(placed, "has no number to set", "Use set-value for text, and select for an option.");
}

async function conclude(hands: Hands, last: ActResult, before: number, wanted: number | null): Promise<ActResult> {
  let now = before;
  await hands.comesTo(async ({ node }) => (now = (await node.range())?.value ?? before) !== before);
  const differs = wanted !== null && now !== before && Math.abs(now - wanted) > Math.abs(wanted) * 1e-6;
  const warnings = differs ? [{ kind: "value_differs", message: `The control made it ${now}.` }] : [];
  const evidence = now !== before && ({ kind: "value", detail: `its value is ${now}` } as const);
  return hands.conclude({ ...last, warnings }, evidence, "drag it, or use the keyboard");
}

export async function setNumeric(hands: Hands, wanted: number): Promise<ActResult> {
  const { value, min, max } = await requireRange(hands.placed);
  // A page's number field may have no limits, and then gives both as zero.
  if (max > min && (wanted < min || wanted > max)) {
    throw new TruepointError("invalid_arguments", `${wanted} is outside the control's range.`, {
      fix: `Give a number from ${min} to ${max}.`,
    });
  }
  if (wanted === value) return hands.already(`its value was already ${value}`);
  const last = await hands.ask("CurrentValue", (send, node) => setNumber(send, node, wanted));
  if (!last) throw await unfit(hands.placed, "refused the number", "Drag it, or use increment and decrement.");
  return conclude(hands, last, value, wanted);
}

export async function step(hands: Hands, sign: 1 | -1): Promise<ActResult> {
  const { value, min, max } = await requireRange(hands.placed);
  if (max > min && value === (sign > 0 ? max : min)) return hands.already(`its value was already ${value}, its limit`);
  const size = await hands.placed.node.step();
  const next = max > min ? Math.max(min, Math.min(max, value + sign * size)) : value + sign * size;
  const last =
    (await hands.action(...(sign > 0 ? ["Increase", "increment"] : ["Decrease", "decrement"]))) ??
    (size > 0 ? await hands.ask("CurrentValue", (send, node) => setNumber(send, node, next)) : null) ??
    (await byKey(hands, sign));
  return conclude(hands, last, value, null);
}

async function byKey(hands: Hands, sign: 1 | -1): Promise<ActResult> {
  await focus(hands);
  const { box } = hands.placed;
  const [more, less] =
    (await hands.placed.role()) === "slider" && box && box.width > box.height ? ["Right", "Left"] : ["Up", "Down"];
  return { ...(await hands.key(sign > 0 ? more : less)), reason: "as_a_person" };
}
