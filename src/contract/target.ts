import { TruepointError } from "./errors.js";
import type { ImagePoint } from "./results/common.js";
import { parseSelector, type Step } from "./selector.js";

/** What a search looks for. A role and a name, a bare role and content are each a selector of one step. */
export interface Query {
  readonly form: "query";
  readonly steps: readonly Step[];
  /** As the caller wrote it. */
  readonly source: string;
}

export type ElementTarget = Query | { readonly form: "ref"; readonly ref: string };
export type Target = ElementTarget | { readonly form: "point"; readonly pixel: ImagePoint };

/** The arguments that are targets. */
export const targetFields = ["target", "into", "from", "to"];

const coordinate = String.raw`(-?\d{1,9}(?:\.\d+)?)`;
const axis = (name: string): string => String.raw`(?:["']?${name}["']?\s*[:=]\s*)?${coordinate}`;
const pointForm = new RegExp(String.raw`^[([{]?\s*${axis("x")}(?:\s*,\s*|\s+)${axis("y")}\s*[)\]}]?$`, "i");
const startsAsPoint = /^(?:[([{]\s*)?(?:[-+]?\s*[\d,.]|["']?x["']?\s*[:=])/i;
/** The quotes that a shell would have taken off. */
const shellQuotes = /^['‘](.*)['’]$/s;

export const isPoint = (text: string): boolean => pointForm.test(text.trim());

export function parseTarget(source: string): Target {
  const text = source.trim().replace(shellQuotes, "$1").trim();
  if (startsAsPoint.test(text)) return parsePoint(text);
  const [, number] = /^(?:@e?|e)(\d+)$/.exec(text) ?? [];
  if (number) return { form: "ref", ref: `@e${number}` };
  if (text === "@item") {
    throw new TruepointError("invalid_selector", "@item means something only inside a plan's `each`.", {
      fix: "Use a ref from `find` or `snapshot`, such as @e7.",
    });
  }
  return { form: "query", steps: parseSelector(text), source: text };
}

function parsePoint(text: string): Target {
  const [, x, y] = pointForm.exec(text) ?? [];
  if (!x || !y) {
    throw new TruepointError("invalid_arguments", `${JSON.stringify(text)} is not a point.`, {
      fix: "Write a point as x,y in pixels of the screenshot, such as 412,305. A ref is written @e7, and a window's id #12.",
    });
  }
  return { form: "point", pixel: { x: Math.floor(Number(x)), y: Math.floor(Number(y)) } };
}

export function formatTarget(target: ElementTarget): string {
  return target.form === "ref" ? target.ref : target.source;
}

/** The step that describes the matches themselves, and not what they are in. */
export const lastStep = ({ steps }: Query): Step => steps.at(-1) as Step;
