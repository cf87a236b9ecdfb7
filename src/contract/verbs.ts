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
