import { addressOf, nodeAtAddress, wholeRange } from "../../accessibility/table.js";
import { filterAsync, mapAsync } from "../../base/async.js";
import type { Address, CellRange } from "../../contract/cells.js";
import { listRoles, rowRoles } from "../../contract/roles.js";
import { centre, contains, intersect } from "../../geometry/rect.js";
import { placeChildren } from "../placement/place-children.js";
import type { Element } from "./element.js";

/** Cells may lie in rows, in groups of rows, and in a box around those. */
const maxLevels = 4;

/** A table's cell, whether or not it is in view. */
export async function cellWithAddress(table: Element, address: Address): Promise<Element | null> {
  table.frame.cache.services.progress.check();
  const node = await nodeAtAddress(table.node, address);
  return node && ((await placeChildren(table, [node]))[0] ?? null);
}

/** The cell with that address in each table among `nodes`. One that is itself among them is given as it is there. */
export async function cellsAtAddress(nodes: readonly Element[], address: Address): Promise<Element[]> {
  const tables = await filterAsync(nodes, async (each) => listRoles.has(await each.role()));
  const cells = await mapAsync(tables, async (table) => {
    const last = (await wholeRange(table.node))?.last;
    const cell =
      last && address.row <= last.row && address.column <= last.column && (await cellWithAddress(table, address));
    return cell ? [nodes.find(({ node }) => node.id === cell.node.id) ?? cell] : [];
  });
  return cells.flat();
}

/** `read` is applied to each cell of a range. A cell that the table does not give is null. */
export async function mapRange<T>(
  table: Element,
  { first, last }: CellRange,
  read: (cell: Element | null) => Promise<T>,
): Promise<T[][]> {
  const [height, width] = [last.row - first.row + 1, last.column - first.column + 1];
  const addresses = Array.from({ length: height * width }, (_, at) => ({
    row: first.row + Math.floor(at / width),
    column: first.column + (at % width),
  }));
  const all = await mapAsync(addresses, async (address) => read(await cellWithAddress(table, address)));
  return Array.from({ length: height }, (_, row) => all.slice(row * width, (row + 1) * width));
}

/** The cells that are not scrolled out of view, row by row. An item of a list is a row of one cell. */
export async function rowsInView(table: Element): Promise<Element[][]> {
  const rows: Element[][] = [];
  for (const cell of await filterAsync(await cellsBelow(table, maxLevels), isInView)) {
    const row = rows.findLast(([first]) => first && isBeside(first, cell));
    if (row) row.push(cell);
    else rows.push([cell]);
  }
  const top = ([first]: Element[]): number => first?.box?.y ?? 0;
  return rows.sort((a, b) => top(a) - top(b));
}

/** The addresses from the first to the last of these cells, where their table has any. */
export async function rangeOf(rows: readonly Element[][]): Promise<CellRange | null> {
  const ends = await mapAsync(
    rows.flatMap((row) => [row[0], row.at(-1)]),
    async (cell) => cell && addressOf(cell.node),
  );
  const known = ends.filter((address) => address !== null && address !== undefined);
  const corner = (pick: typeof Math.min): Address => ({
    row: pick(...known.map(({ row }) => row)),
    column: pick(...known.map(({ column }) => column)),
  });
  return known.length > 0 ? { first: corner(Math.min), last: corner(Math.max) } : null;
}

async function cellsBelow(parent: Element, levels: number): Promise<Element[]> {
  const cells = await mapAsync(await parent.children(), async (child) => {
    const role = await child.role();
    if (rowRoles.has(role) && role !== "row") return [child];
    const inside = levels > 1 ? await cellsBelow(child, levels - 1) : [];
    return role === "row" && inside.length === 0 ? [child] : inside;
  });
  return cells.flat();
}

export async function isInView(cell: Element): Promise<boolean> {
  const [shown, states] = await Promise.all([cell.shownBox(), cell.node.states()]);
  return (
    states.has("showing") &&
    shown !== null &&
    (cell.space.popup !== null || intersect(shown, cell.frame.window.content) !== null)
  );
}

/** A cell that spans rows belongs to the first of them. */
function isBeside({ box: first }: Element, { box }: Element): boolean {
  if (!first || !box) return false;
  const band = { ...first, height: Math.min(first.height, box.height) };
  return contains(band, { x: centre(first).x, y: box.y + band.height / 2 });
}
