import { median } from "../../base/median.js";
import { plainSpelling } from "../../base/spelling.js";
import { bottom, boundingBox, centre, right } from "../../geometry/rect.js";
import type { Rect } from "../../geometry/spaces.js";
import type { Strip } from "../../imaging/text/strips.js";

type Box = Rect<"layout">;

export interface Word {
  readonly text: string;
  readonly box: Box;
  /** From 0 to 100. */
  readonly confidence: number;
  /** What it was read from. */
  readonly strip: Strip;
}

/** Words that stand together and apart from all others, as those on a button do. */
export interface Label {
  readonly words: readonly Word[];
  readonly text: string;
  readonly box: Box;
}

/** The labels that are level with each other, from left to right. */
export type Row = readonly Label[];

/** A wider gap, in widths of a character and in heights of the line, is more than one space in any font. */
const widestSpace = { characters: 1.8, heights: 0.9 };

export function labelOf(words: readonly Word[]): Label {
  return { words, text: words.map(({ text }) => text).join(" "), box: boundingBox(words.map(({ box }) => box)) };
}

/** From the top. */
export function rowsOf(words: readonly Word[]): Row[] {
  const rows: Word[][] = [];
  for (const word of words.toSorted((a, b) => centre(a.box).y - centre(b.box).y)) {
    const first = rows.at(-1)?.[0];
    if (first && centre(word.box).y < bottom(first.box) && centre(first.box).y >= word.box.y) rows.at(-1)?.push(word);
    else rows.push([word]);
  }
  return rows.map((row) => {
    const runs: Word[][] = [];
    for (const word of row.sort((a, b) => a.box.x - b.box.x)) {
      const last = runs.at(-1)?.at(-1);
      if (last && areTogether(last, word)) runs.at(-1)?.push(word);
      else runs.push([word]);
    }
    return runs.map(labelOf);
  });
}

function areTogether(a: Word, b: Word): boolean {
  const character = (a.box.width + b.box.width) / (a.text.length + b.text.length);
  const space = Math.max(
    widestSpace.characters * character,
    widestSpace.heights * Math.min(a.box.height, b.box.height),
  );
  return a.strip.background === b.strip.background && b.box.x - right(a.box) <= space;
}

/** A terminal may show the very command that looks for some words, as in `truepoint wait 'text "Saved"'`. */
export function withoutQueries(rows: readonly Row[]): Row[] {
  const isQuery = ({ text }: Label): boolean => /'text ?\\?'/.test(plainSpelling(text));
  return rows.map((row) => row.filter((label) => !isQuery(label))).filter(({ length }) => length > 0);
}

/** Words in the order in which they are read, with the text that they make. */
export class Flow {
  readonly text: string;
  readonly #starts: { readonly word: Word; readonly start: number; readonly end: number }[] = [];

  constructor(lines: readonly (readonly Word[])[]) {
    let text = "";
    for (const line of lines) {
      for (const [index, word] of line.entries()) {
        const start = (text += text === "" ? "" : index === 0 ? "\n" : " ").length;
        this.#starts.push({ word, start, end: (text += plainSpelling(word.text)).length });
      }
    }
    this.text = text;
  }

  static ofRows(rows: readonly Row[]): Flow {
    return new Flow(rows.map((row) => row.flatMap(({ words }) => words)));
  }

  /** Those that a part of the text has some of. */
  wordsIn(from: number, to: number): Word[] {
    return this.#starts.filter(({ start, end }) => start < to && end > from).map(({ word }) => word);
  }
}

/** The labels that stand one right below the other, as a paragraph's lines do. Rows would mix it with its neighbours. */
export function columnsOf(rows: readonly Row[]): Flow[] {
  const columns: Label[][] = [];
  for (const label of rows.flat()) {
    const { box } = label;
    const isAbove = ({ box: above }: Label): boolean =>
      box.y - bottom(above) < 1.5 * box.height && above.y < box.y && above.x < right(box) && box.x < right(above);
    const column = columns.findLast((each) => isAbove(each.at(-1) as Label));
    if (column) column.push(label);
    else columns.push([label]);
  }
  return columns.filter(({ length }) => length > 1).map((column) => new Flow(column.map(({ words }) => words)));
}

/** A row on each line, with tabs between its labels. */
export const plainText = (rows: readonly Row[]): string =>
  rows.map((row) => row.map(({ text }) => text).join("\t")).join("\n");

/** As a terminal shows it: each word in its column, and with the empty lines. */
export function gridText(rows: readonly Row[]): string {
  const words = rows.flat().flatMap((label) => label.words);
  const cell = median(words.map(({ box, text }) => box.width / text.length));
  const margin = words.reduce((least, { box }) => Math.min(least, box.x), Infinity);
  const middles = rows.map((row) => centre((row[0] as Label).box).y);
  const steps = middles.slice(1).map((y, above) => y - (middles[above] as number));
  // Most lines may have an empty one between them.
  const pitch = Math.min(median(steps) || Infinity, 2.6 * cell);
  const lines = rows.map((row, index) => {
    const empty = Math.max(0, Math.round((steps[index - 1] ?? 0) / pitch) - 1);
    const line = row.reduce((text, label) => {
      const column = Math.round((label.box.x - margin) / cell);
      return `${(text && `${text} `).padEnd(column)}${label.text}`;
    }, "");
    return `${"\n".repeat(empty)}${line}`;
  });
  return lines.join("\n");
}
