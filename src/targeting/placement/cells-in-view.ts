import type { Node } from "../../accessibility/node.js";
import { limits } from "../../contract/limits.js";
import { area, bottom, centre, intersect, right } from "../../geometry/rect.js";
import { invert, mapPoint, mapRect, type Point, type Rect } from "../../geometry/spaces.js";
import type { Element } from "../tree/element.js";
import { placeChildren } from "./place-children.js";

type Box = Rect<"toolkit">;
export type Axis = "x" | "y";

interface Cell {
  readonly node: Node;
  readonly box: Box;
}

/** How far a probe goes on where there is no cell, and how far past the end of one, in toolkit units. */
const steps = { blank: 8, edge: 2 };
/** Where the first probes go, as shares of the view. One may meet a header, a gap or the room beside the last column. */
const samples = [0.02, 0.1, 0.3, 0.55];

const canProbe = async (view: Element): Promise<boolean> => view.depth < limits.treeDepth && view.managesRows();

/** The cell at a point of a table that has too many to list. */
export async function cellAt(view: Element, point: Point<"layout">): Promise<Element[]> {
  const cell = (await canProbe(view)) && (await probe(view, mapPoint(invert(view.space.transform), point)));
  return cell ? placeChildren(view, [cell.node]) : [];
}

/** The cells that such a table shows, row by row. They are found by its own hit test, so its size does not matter. */
export async function cellsInView(view: Element): Promise<Node[]> {
  const start = await firstCell(view);
  if (!start) return [];
  const { region, point } = start;
  const columns = (await along(view, region, "x", point)).map((cell) => middle(cell, region));
  const rows = (await along(view, region, "y", columns[0] ?? point)).map((cell) => middle(cell, region));
  const cells = await Promise.all(rows.flatMap(({ y }) => columns.map(({ x }) => probe(view, { x, y }))));
  return [...new Map(cells.flatMap((cell) => (cell ? [[cell.node.id, cell.node] as const] : []))).values()];
}

/** One row or one column of those cells. */
export async function cellsAlong(view: Element, axis: Axis): Promise<Element[]> {
  const start = await firstCell(view);
  const cells = start ? await along(view, start.region, axis, start.point) : [];
  return placeChildren(
    view,
    cells.map(({ node }) => node),
  );
}

const middle = ({ box }: Cell, region: Box): Point<"toolkit"> => centre(intersect(box, region) ?? box);

/** The part of a table that is in view, and the middle of some cell in it. */
async function firstCell(view: Element): Promise<{ region: Box; point: Point<"toolkit"> } | null> {
  const shown = (await canProbe(view)) && (await view.shownBox());
  const inWindow = shown && intersect(shown, view.frame.window.content);
  if (!inWindow) return null;
  const region = mapRect(invert(view.space.transform), view.space.popup ? shown : inWindow);
  const points = samples.flatMap((down) =>
    samples.map((across) => ({ x: region.x + across * region.width, y: region.y + down * region.height })),
  );
  const first = (await Promise.all(points.map((point) => probe(view, point)))).find(Boolean);
  return first ? { region, point: middle(first, region) } : null;
}

/** The cells on the line through a point. */
async function along(view: Element, region: Box, axis: Axis, through: Point<"toolkit">): Promise<Cell[]> {
  const end = (box: Box): number => (axis === "x" ? right(box) : bottom(box));
  const cells: Cell[] = [];
  for (let at = region[axis] + steps.edge; at < end(region);) {
    view.frame.cache.services.progress.check();
    const cell = await probe(view, { ...through, [axis]: at });
    if (cell && cell.box[axis] !== cells.at(-1)?.box[axis]) cells.push(cell);
    at = cell ? Math.max(at, end(cell.box)) + steps.edge : at + steps.blank;
  }
  return cells;
}

async function probe({ node: view, space }: Element, point: Point<"toolkit">): Promise<Cell | null> {
  const node = await view.descendantAt(point, space.coordinates);
  const box = node && node.id !== view.id && (await node.extents(space.coordinates));
  return node && box && area(box) > 0 ? { node, box } : null;
}
