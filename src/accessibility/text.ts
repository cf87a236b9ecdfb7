// Questions about a node's text that are asked afresh each time.
import type { Point, Rect } from "../geometry/spaces.js";
import { type Coordinates, coordinates } from "./extents.js";
import type { Node } from "./node.js";
import { orElse } from "./peer.js";

export async function textSelection(node: Node): Promise<[start: number, end: number] | null> {
  const [count] = await node.peer.read<[number]>(node.message("Text", "GetNSelections")).catch(orElse([0]));
  if (!count) return null;
  return node.peer.call<[number, number]>(node.message("Text", "GetSelection", "i", [0])).catch(orElse(null));
}

/** The box of the characters from `start` up to `end`. */
export async function textExtents(
  node: Node,
  start: number,
  end: number,
  relativeTo: Coordinates,
): Promise<Rect<"toolkit"> | null> {
  const call = node.message("Text", "GetRangeExtents", "iiu", [start, end, coordinates[relativeTo]]);
  const [x = 0, y = 0, width = 0, height = 0] = await node.peer.call<number[]>(call).catch(orElse([]));
  return width > 0 && height > 0 ? { x, y, width, height } : null;
}

/** The offset of the character at a point, or -1. */
export async function offsetAt(node: Node, { x, y }: Point<"toolkit">, relativeTo: Coordinates): Promise<number> {
  const call = node.message("Text", "GetOffsetAtPoint", "iiu", [Math.floor(x), Math.floor(y), coordinates[relativeTo]]);
  const [offset = -1] = await node.peer.read<[number]>(call).catch(orElse([]));
  return offset;
}
