import type { Address, CellRange } from "../contract/cells.js";
import type { Node } from "./node.js";
import { orElse } from "./peer.js";

/** All the addresses of a table, in view or not. Null for an empty one, and for a node whose cells have none. */
export async function wholeRange(table: Node): Promise<CellRange | null> {
  if (!(await table.has("Table"))) return null;
  const count = (name: string): Promise<number> => table.property<number>("Table", name).catch(orElse(0));
  const [rows, columns] = await Promise.all([count("NRows"), count("NColumns")]);
  return rows > 0 && columns > 0
    ? { first: { row: 0, column: 0 }, last: { row: rows - 1, column: columns - 1 } }
    : null;
}

export function nodeAtAddress(table: Node, { row, column }: Address): Promise<Node | null> {
  return table.related("Table", "GetAccessibleAt", "ii", [row, column]);
}

export async function addressOf(cell: Node): Promise<Address | null> {
  if (!(await cell.has("TableCell"))) return null;
  const [row = -1, column = -1] = await cell.property<number[]>("TableCell", "Position").catch(orElse([]));
  return row >= 0 && column >= 0 ? { row, column } : null;
}
