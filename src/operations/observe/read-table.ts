import { wholeRange } from "../../accessibility/table.js";
import { mapAsync } from "../../base/async.js";
import { cellCount, formatRange, parseRange } from "../../contract/cells.js";
import { TruepointError } from "../../contract/errors.js";
import { limits } from "../../contract/limits.js";
import type { ReadResult } from "../../contract/results/elements.js";
import { textOf } from "../../targeting/tree/content.js";
import type { Element } from "../../targeting/tree/element.js";
import { mapRange, rangeOf, rowsInView } from "../../targeting/tree/table.js";

type Cells = Required<Pick<ReadResult, "rows" | "truncated">> & Pick<ReadResult, "range">;

export const isTable = async (element: Element): Promise<boolean> =>
  ["table", "treegrid"].includes(await element.role()) || element.node.has("Table");

/** The rows in view, without the empty rows and columns at their end, of which a spreadsheet is mostly made. */
export async function readRowsInView(table: Element): Promise<Cells> {
  const cells = await rowsInView(table);
  const texts = await mapAsync(cells, (row) => mapAsync(row, textOf));
  const width = Math.max(0, ...texts.map((row) => row.findLastIndex(Boolean) + 1));
  const height = texts.findLastIndex((row) => row.some(Boolean)) + 1;
  const cut = <T>(rows: T[][]): T[][] => rows.slice(0, height).map((row) => row.slice(0, width));
  const { rows, truncated } = withinLimit(cut(texts));
  const range = await rangeOf(cut(cells).slice(0, rows.length));
  return { rows, truncated, ...(range && { range: formatRange(range) }) };
}

/** What lies beyond the table's last row or column is left out. */
export async function readRange(table: Element, given: string): Promise<Cells> {
  const [{ first, last }, whole] = [parseRange(given), await wholeRange(table.node)];
  const refuse = (problem: string, fix: string): TruepointError =>
    new TruepointError("invalid_arguments", problem, { fix });
  if (!whole) {
    const fix = (await isTable(table))
      ? "Leave the range out, and scroll for the other rows."
      : "Name a table, as in `read table`.";
    throw new TruepointError("action_not_supported", `This ${await table.role()} has no cells with addresses.`, {
      fix,
    });
  }
  if (first.row > whole.last.row || first.column > whole.last.column)
    throw refuse(`${given} lies outside the table.`, `Its cells are ${formatRange(whole)}.`);
  const range = {
    first,
    last: { row: Math.min(last.row, whole.last.row), column: Math.min(last.column, whole.last.column) },
  };
  if (cellCount(range) > limits.cells)
    throw refuse(`${given} has more than ${limits.cells} cells.`, "Read it in parts.");

  const { rows, truncated } = withinLimit(await mapRange(table, range, async (cell) => (cell ? textOf(cell) : "")));
  return { rows, truncated, range: formatRange({ first, last: { ...range.last, row: first.row + rows.length - 1 } }) };
}

/** Whole rows, and at least one. */
function withinLimit(all: string[][]): Pick<Cells, "rows" | "truncated"> {
  let room: number = limits.readCharacters;
  const rows = all.filter((row, index) => (room -= row.join("").length) >= 0 || index === 0);
  return { rows, truncated: rows.length < all.length };
}
