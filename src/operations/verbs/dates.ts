import { mapAsync } from "../../base/async.js";
import { type DateKind, type DateUnit, type DateValue, parseDate } from "../../contract/dates.js";
import { TruepointError } from "../../contract/errors.js";
import type { ActResult, TypeResult } from "../../contract/results/acts.js";
import { piecesOf } from "../../input/text.js";
import { datePartShown, rangeOf } from "../../targeting/tree/content.js";
import type { Element } from "../../targeting/tree/element.js";
import { textDiffers } from "../keyboard/typist.js";
import { type ElementHandle, unsupportedVerb } from "./element-handle.js";
import { focus } from "./focus.js";

/** `period` is AM or PM. */
type Unit = DateUnit | "period" | "fraction";

/** Types a date or time into a field that has a part for each of its numbers. An empty text clears it. */
export async function enterDate(field: ElementHandle, kind: DateKind, text: string): Promise<TypeResult> {
  const value = text === "" ? null : parseDate(kind, text);
  const elements = await partsOf(field.element);
  const parts = await mapAsync(elements, (part) => field.onto(part));
  const units = value ? await unitsOf(parts, kind) : [];
  const wanted = units.map((unit) => (value ? numberFor(unit, value, units.includes("period")) : 0));

  let last: ActResult | null = null;
  for (const [index, part] of parts.entries()) {
    const [unit, number = 0] = [units[index], wanted[index]];
    await focusPart(part);
    if (!unit || unit === "period") last = await part.key("BackSpace");
    // From empty, a first step gives AM, and a second PM, in any language.
    if (unit === "period") last = await part.key("Up", number);
    else if (unit) last = await part.type(piecesOf(String(number).padStart(unit === "year" ? 4 : 2, "0")));
  }
  if (!last) throw await unsupportedVerb(field.element, "shows no parts to type in", "Click it, and type.");

  const holds = await field.waitFor(async () => {
    const shown = await mapAsync(elements, (part) => numberIn(part.fresh()));
    return shown.every((number, index) => number === (wanted[index] ?? null) || Number.isNaN(number));
  });
  await field.reread();
  const result = await field.conclude(
    { ...last, reason: "as_a_person", warnings: holds ? [] : [textDiffers] },
    holds && { kind: "value", detail: value ? `the field holds ${text}` : "the field is empty" },
    "click it and type",
  );
  return { ...result, method: "typed" };
}

async function partsOf(element: Element): Promise<Element[]> {
  const below = await mapAsync(await element.children(), async (child) =>
    ["spinbutton", "textbox"].includes(await child.role()) ? [child] : partsOf(child),
  );
  return below.flat();
}

async function focusPart(part: ElementHandle): Promise<void> {
  part.forget();
  if ((await focus(part)).effect === "confirmed") return;
  throw new TruepointError("focus_changed", "A part of the field did not take the focus.", {
    fix: "Take a screenshot.",
  });
}

/** Null if it is empty, and NaN if it shows a word that cannot be told. */
async function numberIn(part: Element): Promise<number | null> {
  const shown = await datePartShown(part);
  if (shown === null) return null;
  return (await rangeOf(part))?.value ?? { AM: 1, PM: 2 }[shown] ?? Number(shown);
}

function numberFor(unit: Unit, value: DateValue, hasPeriod: boolean): number {
  const { hour = 0 } = value;
  if (unit === "fraction") return 0;
  if (unit === "period") return hour < 12 ? 1 : 2;
  return unit === "hour" && hasPeriod ? hour % 12 || 12 : (value[unit] ?? 0);
}

/** The parts are named in the browser's language and ordered by the locale, so they are told by what they take. */
async function unitsOf(parts: ElementHandle[], kind: DateKind): Promise<Unit[]> {
  const dated = { date: 3, "datetime-local": 3, month: 2, week: 2, time: 0 }[kind];
  const ofDate = parts.slice(0, dated);
  const years = await mapAsync(ofDate, async ({ element }) => isYear(element));
  const [first, second] = ofDate.filter((_, index) => !years[index]);
  if (dated > 0 && years.filter(Boolean).length !== 1)
    throw await unsupportedVerb(
      (parts[0] as ElementHandle).element,
      "is part of a date in an unknown form",
      "Set each part by its name.",
    );
  const others: Unit[] =
    first && second
      ? (await isDay(first))
        ? ["day", "month"]
        : ["month", "day"]
      : [kind === "week" ? "week" : "month"];

  const times: Unit[] = ["hour", "minute", "second"];
  const periods = await mapAsync(
    parts.slice(dated),
    async ({ element }) => (await element.role()) === "textbox" || (await rangeOf(element))?.max === 2,
  );
  return [
    ...years.map((year) => (year ? "year" : (others.shift() as Unit))),
    ...periods.map((period) => (period ? "period" : (times.shift() ?? "fraction"))),
  ];
}

async function isYear(part: Element): Promise<boolean> {
  const range = await rangeOf(part);
  return range ? range.max > 53 : [...((await part.node.text(8)) ?? "")].length >= 4;
}

/** Where a part gives no range, it is sent a number that only a day can be. A month keeps the first digit. */
async function isDay(part: ElementHandle): Promise<boolean> {
  const [range, before] = await Promise.all([rangeOf(part.element), numberIn(part.element)]);
  if (range || (before ?? 0) > 12) return (range?.max ?? 31) > 12;
  await focusPart(part);
  await part.type(piecesOf(before === 2 ? "30" : "28"));
  let now = before;
  const isSettled = async (fresh: Element): Promise<boolean> =>
    (now = await numberIn(fresh)) !== before && !(await fresh.node.states()).has("focused");
  if (await part.waitFor(isSettled)) return (now ?? 0) > 12;
  throw await unsupportedVerb(part.element, "takes no digits", "Choose the date in its calendar.");
}
