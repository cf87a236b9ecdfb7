import { escapeRegExp, plainSpelling, withoutEnding } from "../../base/spelling.js";
import type { Flow, Word } from "./page.js";

/** What may be read for a character, because many fonts draw the two alike. */
const lookAlikes: Record<string, string> = {
  ...{ l: "[lL1I|]", L: "[lL]", I: "[iIl1|]", 1: "[1lI|]" },
  ...{ o: "[oO0]", O: "[oO0]", 0: "[0oO]", ß: "(?:[ßB&]|ss|[fl][B3])" },
};
/** A terminal breaks a line anywhere. Shorter words than this would be found across two lines by chance. */
const brokenFrom = 8;
/** At the ends of a label: a bracket of a terminal's button, or an icon that was read as a sign. */
const ornaments = /^(?:[[(<]|[^\p{L}\d\s]+\s)\s*|\s*(?:[\])>]|\s[^\p{L}\d\s]+)$/gu;

const baseOf = (text: string): string => text.normalize("NFD").replace(/\p{M}/gu, "");
/** One character for each of the text's, without case, accents and the differences between look-alikes. */
const folded = (text: string): string =>
  text.replace(/[^]/g, (each) => (baseOf(each).toLowerCase()[0] ?? each).replace(/[i1|]/, "l").replace("0", "o"));

/** With `anyAccent`, any character may stand for an accented one. */
function patternOf(character: string, anyAccent: boolean): string {
  if (character === " ") return String.raw`\s*`;
  const base = baseOf(character);
  const forms = [character, base].flatMap((form) => [form.toLowerCase(), form.toUpperCase()]).map(escapeRegExp);
  // The English model knows one accented letter, and takes the dots of a ü for those of two i's.
  const misread = base === character ? [] : [anyAccent ? String.raw`\S` : "é", ...(character === "ü" ? ["ii"] : [])];
  return lookAlikes[character] ?? `(?:${[...new Set([...forms, ...misread])].join("|")})`;
}

/** The words that a caller asks for, as they may have been read from a picture. */
export class Wording {
  readonly #anywhere: RegExp;
  readonly #whole: RegExp;
  readonly #folded: string;

  constructor(words: string) {
    const plain = plainSpelling(words).trim();
    const source = (text: string, anyAccent: boolean): string =>
      [...text].map((each) => patternOf(each, anyAccent)).join(text.length >= brokenFrom ? "\n?" : "");
    this.#anywhere = new RegExp(source(plain, plain.replace(/[^a-z]/gi, "").length >= 4), "gu");
    this.#whole = new RegExp(`^${source(withoutEnding(plain), false)} ?[.:]*$`, "u");
    this.#folded = folded(plain);
  }

  get length(): number {
    return this.#folded.length;
  }

  /** Whether a label says this and nothing more. */
  isAllOf(label: string): boolean {
    const plain = plainSpelling(label);
    return this.#whole.test(plain) || this.#whole.test(plain.replace(ornaments, ""));
  }

  /** The words of each place where it stands. */
  placesIn(flow: Flow): Word[][] {
    const found = [...flow.text.matchAll(this.#anywhere)];
    return found.map(({ index, 0: text }) => flow.wordsIn(index, index + text.length)).filter(({ length }) => length);
  }

  /** The words of a place that is so like it that it may be a misreading. One character in four may be wrong. */
  nearestIn(flow: Flow): Word[] | null {
    const text = folded(flow.text).replaceAll("\n", " ");
    // Nearly any text has a part that is one character off a very short word, so that must be a word of its own.
    const [wanted, within] = this.length < 4 ? [` ${this.#folded} `, ` ${text} `] : [this.#folded, text];
    const { distance, end } = bestFit(wanted, within);
    if (distance > Math.max(1, Math.floor(this.length / 4))) return null;
    const words = flow.wordsIn(end - wanted.length, end - (within === text ? 0 : 1));
    return words.length > 0 ? words : null;
  }
}

/** The least edit distance between `wanted` and any part of `text`, and where that part ends (Sellers' algorithm). */
function bestFit(wanted: string, text: string): { distance: number; end: number } {
  const costs = Array.from({ length: wanted.length + 1 }, (_, index) => index);
  let best = { distance: wanted.length, end: 0 };
  for (let end = 1; end <= text.length; end++) {
    for (let index = 1, diagonal = 0; index <= wanted.length; index++) {
      const replaced = diagonal + Number(wanted[index - 1] !== text[end - 1]);
      diagonal = costs[index]!;
      costs[index] = Math.min(replaced, diagonal + 1, costs[index - 1]! + 1);
    }
    if (costs[wanted.length]! < best.distance) best = { distance: costs[wanted.length]!, end };
  }
  return best;
}
