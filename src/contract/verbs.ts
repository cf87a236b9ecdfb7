import type { Size } from "../geometry/spaces.js";
import type { ImagePoint } from "./results/common.js";

export const elementVerbs = [
  "press",
  "focus",
  "blur",
  "toggle",
  "check",
  "uncheck",
  "select",
  "expand",
  "collapse",
  "show-menu",
  "scroll-into-view",
  "increment",
  "decrement",
  "set-value",
  "set-numeric-value",
  "type-text",
  "select-text",
  "raw",
] as const;

export const windowVerbs = [
  "activate",
  "minimize",
  "maximize",
  "enter-fullscreen",
  "restore",
  "close",
  "move-to",
  "resize-to",
  "move-to-workspace",
] as const;

export type ElementVerb = (typeof elementVerbs)[number];
export type WindowVerb = (typeof windowVerbs)[number];
export type Verb = ElementVerb | WindowVerb;

export const isWindowVerb = (verb: Verb): verb is WindowVerb => windowVerbs.includes(verb as WindowVerb);

export function parseNumber(text: string): number | null {
  return /^[-+]?(\d+\.?\d*|\.\d+)$/.test(text.trim()) && Number.isFinite(Number(text)) ? Number(text) : null;
}

export function parsePosition(text: string): ImagePoint | null {
  const [, x, y] = /^(-?\d{1,5})\s*,\s*(-?\d{1,5})$/.exec(text.trim()) ?? [];
  return x && y ? { x: Number(x), y: Number(y) } : null;
}

/** A compositor may try to allocate whatever it is asked for. */
const longestSide = 16_384;

export function parseSize(text: string): Size | null {
  const [width = 0, height = 0] = /^([1-9]\d*)\s*[x,]\s*([1-9]\d*)$/i.exec(text.trim())?.slice(1).map(Number) ?? [];
  return width > 0 && Math.max(width, height) <= longestSide ? { width, height } : null;
}

interface Value {
  readonly is: string;
  readonly optional?: true;
  readonly parse?: (text: string) => unknown;
}

const nonEmpty = (text: string): string | null => text.trim() || null;

/** The verbs that take a value. */
export const verbValues: Partial<Record<Verb, Value>> = {
  select: { is: "the name of an option inside the target", optional: true, parse: nonEmpty },
  "set-value": { is: "the new text, number or option" },
  "set-numeric-value": { is: "a number", parse: parseNumber },
  "type-text": { is: "the text" },
  "select-text": { is: "the words to select, or start,end", optional: true, parse: nonEmpty },
  raw: { is: "the name of one of the element's actions", parse: nonEmpty },
  "move-to": { is: "a position such as 100,80", parse: parsePosition },
  "resize-to": { is: `a size such as 800x600, at most ${longestSide} each way`, parse: parseSize },
  "move-to-workspace": { is: "a workspace's name", parse: nonEmpty },
};

/** How each verb is written, and what it does. */
const verbUses: Record<Verb, [value: string, does: string]> = {
  press: ["", "raise its window, scroll to it and click it"],
  focus: ["", "give it the focus"],
  blur: ["", "move the focus on from it"],
  toggle: ["", "change its checked state"],
  check: ["", "check it, unless it is"],
  uncheck: ["", "uncheck it, unless it is"],
  select: ["[OPTION]", "choose an option of a drop-down, list or tab list, or the target itself"],
  expand: ["", "open an expander, a tree's row or a popup"],
  collapse: ["", "close one"],
  "show-menu": ["", "open its own menu, or else its context menu"],
  "scroll-into-view": ["", "scroll to it"],
  increment: ["", "move a slider or number field one step up"],
  decrement: ["", "move it one step down"],
  "set-value": ["VALUE", "set its whole text, its number, its option, or its date as 2024-12-31"],
  "set-numeric-value": ["N", "set a slider or number field"],
  "type-text": ["TEXT", "add text at the end of a field"],
  "select-text": ["[WORDS]", "select those words, the range start,end, or all"],
  raw: ["ACTION", "run one of the actions that `read` lists"],
  activate: ["", "raise and focus it"],
  minimize: ["", "hide it"],
  maximize: ["", "make it as large as the work area"],
  "enter-fullscreen": ["", "make it fill its monitor"],
  restore: ["", "undo those three"],
  close: ["", "ask it to close"],
  "move-to": ["X,Y", "move its top left corner there"],
  "resize-to": ["WxH", "give it that size"],
  "move-to-workspace": ["NAME", "send it to that workspace"],
};

const helpLines = (verbs: readonly Verb[]): string[] =>
  verbs.map((verb) => `  ${`${verb} ${verbUses[verb][0]}`.padEnd(24)}${verbUses[verb][1]}`);

export const verbHelp = [
  ...["Verbs for a control:", ...helpLines(elementVerbs)],
  ...["", "Verbs for a window:", ...helpLines(windowVerbs)],
].join("\n");
