import { childAtIndex } from "../../accessibility/many-children.js";
import { bottom, right } from "../../geometry/rect.js";
import { mapRect, type Rect } from "../../geometry/spaces.js";
import { limits } from "../../contract/limits.js";
import type { Element } from "../tree/element.js";
import { placeChildren } from "./place-children.js";

/** A part of a page with more children than this is searched for those in view, and not listed. */
const maxListed = 200;
/** Pages put what floats over them, such as a banner or a dialog, among the first or the last. */
const ends = 8;
/** Each round asks about this many children of a run at once. */
const fanOut = 4;

const placed = new WeakMap<Element, Map<number, Promise<Element | undefined>>>();
const indexes = new WeakMap<Element, number>();

export async function isWide({ space, node, depth }: Element): Promise<boolean> {
  return space.document !== null && depth < limits.treeDepth && (await node.childCount()) > maxListed;
}

/** Its place among its siblings, if it was asked for by that. */
export const indexOf = (child: Element): number | undefined => indexes.get(child);

/** For when the app has changed them. */
export const forgetChildrenInView = (parent: Element): void => void placed.delete(parent);

/**
 * All the children of an element, or of a wide one those that its flow puts in view, with a few others and those at
 * `also`. Two children that lie beyond the same edge of the view are taken to have the ones between them there too. That
 * is wrong for one that its page has taken out of the flow, and `strays.ts` finds those.
 */
export async function childrenInView(parent: Element, also: readonly number[] = []): Promise<Element[]> {
  if (!(await isWide(parent))) return parent.children();
  const count = await parent.node.childCount();
  const view = viewOf(parent);
  const found = new Map<number, Element>();
  const read = async (index: number): Promise<number> => {
    const child = await childAt(parent, index);
    if (child) found.set(index, child);
    return child?.extents ? edgesPassed(mapRect(child.space.transform, child.extents), view) : 0;
  };
  const readBetween = async (first: number, last: number): Promise<unknown> => {
    const [before, after] = await Promise.all([read(first), read(last)]);
    if (last - first < 2 || (before & after) !== 0) return;
    parent.frame.cache.services.progress.check();
    const parts = Math.min(fanOut, last - first);
    const cut = (part: number): number => first + Math.round(((last - first) * part) / parts);
    return Promise.all(Array.from({ length: parts }, (_, part) => readBetween(cut(part), cut(part + 1))));
  };
  const outer = Array.from({ length: ends }, (_, index) => [index, count - 1 - index]).flat();
  const middle = Math.floor(count / 2);
  await Promise.all([
    readBetween(ends, middle),
    readBetween(middle, count - 1 - ends),
    ...[...outer, ...also.filter((index) => index >= 0 && index < count)].map(read),
  ]);
  return [...found].sort(([a], [b]) => a - b).map(([, child]) => child);
}

/** The box of the innermost document that an element is in. */
export function viewOf({ lineage, space, frame }: Element): Rect<"layout"> {
  return lineage.find(({ node }) => node.id === space.document?.id)?.box ?? frame.window.content;
}

/** A bit for each edge of the view that a box lies wholly beyond. */
function edgesPassed(box: Rect<"layout">, view: Rect<"layout">): number {
  const beyond = [bottom(box) < view.y, box.y > bottom(view), right(box) < view.x, box.x > right(view)];
  return beyond.reduce((bits, passed, edge) => bits | (Number(passed) << edge), 0);
}

function childAt(parent: Element, index: number): Promise<Element | undefined> {
  const known = placed.get(parent) ?? new Map<number, Promise<Element | undefined>>();
  placed.set(parent, known);
  const place = async (): Promise<Element | undefined> => {
    const node = await childAtIndex(parent.node, index);
    const [child] = node ? await placeChildren(parent, [node]) : [];
    if (child) indexes.set(child, index);
    return child;
  };
  if (!known.has(index)) known.set(index, place());
  return known.get(index) as Promise<Element | undefined>;
}
