import { TruepointError } from "./errors.js";
import type { Step } from "./selector.js";

/** A cell's place in its table. Both count from 0. */
export interface Address {
  readonly row: number;
  readonly column: number;
}

/** Both corners belong to it. */
export interface CellRange {
  readonly first: Address;
  readonly last: Address;
}

const letters = 26;
const firstLetter = "A".charCodeAt(0);

/** Null unless it is written as in a spreadsheet, such as `B3` or `$B$3`. */
export function parseAddress(text: string): Address | null {
  const [, column, row] = /^\$?([A-Z]{1,3})\$?([1-9]\d{0,8})$/.exec(text.trim().toUpperCase()) ?? [];
  if (!column || !row) return null;
  const number = [...column].reduce((sum, letter) => sum * letters + letter.charCodeAt(0) - firstLetter + 1, 0);
  return { row: Number(row) - 1, column: number - 1 };
}

/** The address in `cell "B3"`. */
export const addressIn = ({ role, name }: Pick<Step, "role" | "name">): Address | null =>
  role === "cell" && name ? parseAddress(name) : null;

export function parseRange(text: string): CellRange {
  const corners = text.split(":").map(parseAddress);
  const [one, other] = [corners[0], corners.at(-1)];
  if (!one || !other || corners.length > 2) {
    throw new TruepointError("invalid_arguments", `${JSON.stringify(text)} is not a range of cells.`, {
      fix: "Give one cell, such as B3, or two corners, such as A1:C20.",
    });
  }
  const corner = (pick: typeof Math.min): Address => ({
    row: pick(one.row, other.row),
    column: pick(one.column, other.column),
  });
  return { first: corner(Math.min), last: corner(Math.max) };
}

function columnName(column: number): string {
  const last = String.fromCharCode(firstLetter + (column % letters));
  return column < letters ? last : columnName(Math.floor(column / letters) - 1) + last;
}

export const formatAddress = ({ row, column }: Address): string => `${columnName(column)}${row + 1}`;
export const formatRange = ({ first, last }: CellRange): string => `${formatAddress(first)}:${formatAddress(last)}`;

export function cellCount({ first, last }: CellRange): number {
  return (last.row - first.row + 1) * (last.column - first.column + 1);
}
