import { TruepointError } from "../contract/errors.js";

/** A run of text within a line, or a key that stands for a line end or a tab. `source` is its part of the text. */
export interface Piece {
  readonly source: string;
  readonly key: "Return" | "Tab" | null;
}

export function piecesOf(text: string): Piece[] {
  const bad = /[^\P{Cc}\t\r\n]|\p{Cs}/u.exec(text);
  if (bad) {
    const name = `U+${bad[0].charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}`;
    throw new TruepointError(
      "text_not_supported",
      `${name}, at character ${lengthOf(text.slice(0, bad.index)) + 1}, cannot be typed.`,
      {
        fix: "Leave out control characters and halves of surrogate pairs. Send keys such as Escape with `key`.",
      },
    );
  }
  return (text.match(/\r\n|[\t\r\n]|[^\t\r\n]+/g) ?? []).map((source) => ({
    source,
    key: source === "\t" ? "Tab" : /^[\r\n]/.test(source) ? "Return" : null,
  }));
}

export const lengthOf = (text: string): number => [...text].length;

/** The pieces for a field that is to hold the text. A tab is part of its run, and so is a line end if the field has lines. */
export function piecesForField(text: string, multiLine: boolean): Piece[] {
  const pieces: Piece[] = [];
  for (const { source, key } of piecesOf(text)) {
    const last = pieces.at(-1);
    const character = key === "Return" ? "\n" : source;
    if (key === "Return" && !multiLine) pieces.push({ source, key });
    else if (last?.key === null) pieces[pieces.length - 1] = { source: last.source + character, key: null };
    else pieces.push({ source: character, key: null });
  }
  return pieces;
}
