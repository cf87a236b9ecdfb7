import { embedded } from "../../accessibility/node.js";
import { filterAsync, mapAsync } from "../../base/async.js";
import { limits } from "../../contract/limits.js";
import type { ElementInfo } from "../../contract/results/common.js";
import type { Role } from "../../contract/roles.js";
import { Element } from "./element.js";
import { isAnonymous, isPassword } from "./naming.js";
import { isOverLimit, isPresent } from "./descent.js";

const rangedRoles = new Set<Role>(["slider", "spinbutton", "scrollbar", "progressbar", "meter"]);

/** Rich text may mark where each of its tables, cells and frames starts and ends, with noncharacters. */
function withoutFrames(text: string): string {
  if (!/[\ufdd0\ufdd1]/.test(text)) return text;
  return text
    .split(/\s*[\ufdd0\ufdd1][\s\ufdd0\ufdd1]*/)
    .filter(Boolean)
    .join("\n");
}

/** A password's value is never read. A text is at most `length` characters. */
export async function valueOf(
  element: Element,
  length: number = limits.textBytes + 1,
): Promise<Pick<ElementInfo, "value" | "min" | "max">> {
  if (await isPassword(element)) return {};
  const role = await element.role();
  const range = await rangeOf(element);
  if (range) return range;
  if (await isDateField(element)) return { value: await dateShown(element) };
  if (await isSheetCell(element)) {
    const text = await element.node.text(length);
    return text ? { value: text } : {};
  }
  // A page's number field gives no range unless it has limits.
  if (role !== "textbox" && role !== "combobox" && role !== "spinbutton") return {};
  const own =
    (role === "spinbutton" ? await element.toolkit.currentText(element.node) : null) ??
    (await element.node.text(length));
  const rich = role === "textbox" && own?.includes(embedded);
  const text = rich ? (await textOf(element)).slice(0, length) : (own && withoutFrames(own))?.replaceAll(embedded, "");
  const inner = text
    ? null
    : role === "combobox"
      ? chosenIn(element)
      : role === "spinbutton"
        ? valueText(element)
        : null;
  const value = (await inner) ?? text;
  return value === undefined ? {} : { value };
}

/** A spreadsheet's cell is named after its place, and not after what it holds. */
async function isSheetCell(element: Element): Promise<boolean> {
  return (await element.role()) === "cell" && !element.space.document && (await element.node.states()).has("editable");
}

/** A number field without limits, or one that holds a date, has a text and no range. */
export async function rangeOf(element: Element): Promise<{ value: number; min: number; max: number } | null> {
  const role = await element.role();
  const range = rangedRoles.has(role) ? await element.node.range() : null;
  return range && role === "spinbutton" && range.max <= range.min ? null : range;
}

async function valueText({ node }: Element): Promise<string | null> {
  return (await node.states()).has("editable") ? null : ((await node.attributes()).valuetext ?? null);
}

const isDateField = async (element: Element): Promise<boolean> =>
  (await element.role()) === "textbox" && (await element.toolkit.dateKind(element)) !== null;

/** What one part of a date field shows. Null if it is empty, which a browser may give as a single 0. */
export async function datePartShown(part: Element): Promise<string | null> {
  const text = (await valueText(part)) ?? (await part.node.text(limits.textBytes));
  return text && !/^(0|-+)$/.test(text) ? text : null;
}

/** As the field shows it, in the order of the person's locale. */
async function dateShown(field: Element): Promise<string> {
  const inner = async (child: Element): Promise<string> => {
    const role = await child.role();
    if (role === "spinbutton" || role === "textbox") return (await datePartShown(child)) ?? "--";
    return role === "button" ? "" : compose(child, inner);
  };
  const own = (await field.node.text(limits.textBytes)) ?? "";
  const text = (await joined(field, inner, own)).replaceAll("\n", "");
  return /\d/.test(text) ? text : "";
}

/** The field inside a drop-down that takes any text, or inside a spin button. */
export async function innerField(element: Element, levels = 2): Promise<Element | null> {
  for (const child of await element.children()) {
    const role = await child.role();
    if (role === "textbox" && (await child.node.states()).has("editable") && (await isPresent(child))) return child;
    const inner = levels > 1 && isAnonymous(role) ? await innerField(child, levels - 1) : null;
    if (inner) return inner;
  }
  return null;
}

async function chosenIn(dropDown: Element): Promise<string | null> {
  const field = await innerField(dropDown);
  if (field) return field.node.text(limits.textBytes + 1);
  return (await dropDown.node.states()).has("editable") ? null : dropDown.toolkit.chosenOption(dropDown);
}

/** What an element's children say, without its own name. */
export const textOfChildren = (element: Element): Promise<string> => joined(element, textOf);

/** What an element and all inside it say, with a line for each block. */
export function textOf(element: Element): Promise<string> {
  return (element.text ??= isDateField(element).then((is) => (is ? dateShown(element) : compose(element, textOf))));
}

export function textWithout(element: Element, leftOut: ReadonlySet<Element>): Promise<string> {
  return compose(element, async (child) => (leftOut.has(child) ? "" : textOf(child)));
}

async function compose(element: Element, inner: (child: Element) => Promise<string>): Promise<string> {
  if (await isPassword(element)) return "";
  const role = await element.role();
  if (role === "combobox" || rangedRoles.has(role)) {
    return role === "scrollbar" ? "" : String((await valueOf(element, limits.nodeCharacters)).value ?? "");
  }
  const own = await element.node.text(limits.nodeCharacters);
  const mayBeEmpty = own === "" && (role === "textbox" || (await isSheetCell(element)));
  if (own !== null && !own.includes(embedded) && (own !== "" || mayBeEmpty)) return withoutFrames(own);
  const text = await joined(element, inner, own ?? "");
  return text || (isAnonymous(role) && element.space.document ? "" : element.name());
}

async function joined(element: Element, inner: (child: Element) => Promise<string>, own = ""): Promise<string> {
  const children = isOverLimit(element) ? [] : await element.children();
  // A check box inside its label would repeat the label.
  const speaks = async (child: Element): Promise<boolean> =>
    (await isPresent(child)) &&
    !((await element.role()) === "label" && ["checkbox", "radio"].includes(await child.role()));
  const present = new Set(await filterAsync(children, speaks));
  const pieces = await mapAsync(children, async (child) => {
    const text = present.has(child) ? await inner(child) : "";
    return text && (await child.toolkit.isBlock(child)) ? `\n${text}\n` : text;
  });
  // There is a child for each mark in the text. Some toolkits also have one for each run of text between them.
  const around = own.split(embedded);
  const marked = around.length === children.length + 1 || children.length === 0;
  const whole = marked ? around.map((run, index) => run + (pieces[index] ?? "")) : pieces;
  return whole
    .join("")
    .replace(/[ \t]*\n\s*/g, "\n")
    .trim();
}
