// The browser's own search of the parts of a page that have not been read. It stands still for each call, so a large
// page is searched in pieces.
import { pathsThatFit, type Rule } from "../../accessibility/collection.js";
import { manyChildren } from "../../accessibility/many-children.js";
import { Node } from "../../accessibility/node.js";
import { mapAsync } from "../../base/async.js";
import { perObject } from "../../base/memo.js";
import { limits } from "../../contract/limits.js";
import { bottom, boundingBox } from "../../geometry/rect.js";
import { mapRect, type Rect } from "../../geometry/spaces.js";
import { childrenInView, isWide, viewOf } from "../placement/children-in-view.js";
import { allowanceOf } from "./allowance.js";
import type { Element } from "./element.js";

/** For each container on the way to some nodes, by its id: the children on that way, by theirs. */
export type Trails = Map<string, Map<string, Node>>;

/** A page of which only a part has been read. */
export interface Page {
  readonly document: Element;
  /** What has been read of it. */
  readonly nodes: readonly Element[];
  /** Those with children that have not been read. */
  readonly folded: readonly Element[];
}

export interface Criterion {
  /** A node is wanted if it fits any of these. */
  readonly rules: readonly Rule[];
  /** The search may stop once it has found more than this. */
  readonly most?: number;
  /** The same question for the node at which a search starts, which the browser leaves out. */
  fits(node: Node, box: Rect<"layout"> | null): boolean | Promise<boolean>;
}

/** No single search covers more. */
const nodesPerSearch = 40_000;
/** A page that is taller than this many of its views is not read whole where a search of it will do. */
const longPageViews = 60;

/** The rest of a page is taken to be as dense as what is in view. */
const nodesPerUnit = perObject(({ document, nodes }: Page) => Math.max(nodes.length, 100) / viewOf(document).height);
const byId = perObject(({ nodes }: Page) => new Map(nodes.map((element) => [element.node.id, element])));

export function estimatedNodes(page: Page): number {
  const boxes = page.nodes.flatMap(({ box }) => box ?? []);
  return boxes.length > 0 ? boundingBox(boxes).height * nodesPerUnit(page) : 0;
}

/** Whether an element shows that its page is very long, by how far it reaches or by how many children it has. */
export async function isOfLongPage(element: Element): Promise<boolean> {
  const { box, space, node } = element;
  if (!space.document) return false;
  const view = viewOf(element);
  const reach = box ? Math.max(bottom(box) - view.y, view.y - box.y) : 0;
  return reach > longPageViews * Math.max(view.height, 500) || (await node.childCount()) > manyChildren;
}

/** The same, going by an element's ancestors and what is beside them. */
export async function isInLongPage({ lineage }: Element): Promise<boolean> {
  const around = await mapAsync(lineage, async (each) => (each.space.document ? childrenInView(each) : []));
  return (await mapAsync(around.flat(), isOfLongPage)).includes(true);
}

/** The nodes that fit, of all that has not been read. Null if the browser has no such search. */
export async function searchPage(page: Page, criterion: Criterion): Promise<Node[] | null> {
  const { node } = page.document;
  if (!(await node.has("Collection"))) return null;
  const widths = await mapAsync(page.folded, (element) => element.node.childCount());
  if (estimatedNodes(page) <= nodesPerSearch && widths.every((count) => count <= manyChildren))
    return inside(node, criterion);
  const found = await mapAsync(page.folded, async (element) =>
    (await isWide(element)) ? amongChildren(element.node, page, criterion) : searchFrom(element.node, page, criterion),
  );
  return found.flat();
}

/** Those that fit of a node and all inside it. */
export async function searchFrom(node: Node, page: Page, criterion: Criterion): Promise<Node[]> {
  const { space, frame } = page.document;
  frame.cache.services.progress.check();
  const extents = await node.extents(space.coordinates);
  const box = extents && mapRect(space.transform, extents);
  const isTooLarge = box && box.height * nodesPerUnit(page) > nodesPerSearch;
  const [fits, found] = await Promise.all([
    criterion.fits(node, box),
    isTooLarge ? amongChildren(node, page, criterion) : inside(node, criterion),
  ]);
  return [...(fits ? [node.fresh()] : []), ...(found ?? [])];
}

async function inside(top: Node, { rules }: Criterion): Promise<Node[] | null> {
  const found: Node[] = [];
  for (const rule of rules) {
    const paths = await pathsThatFit(top, rule);
    if (!paths) return null;
    for (const path of paths) found.push(new Node(top.peer, path));
  }
  return found;
}

async function amongChildren(parent: Node, page: Page, criterion: Criterion): Promise<Node[]> {
  const { frame, toolkit } = page.document;
  const allowance = allowanceOf(frame);
  allowance.noteSearch(await parent.childCount());
  let room = criterion.most ?? Infinity;
  const found = await mapAsync(await toolkit.listChildren(parent), async (child) => {
    if (room < 0 || allowance.isSpent || byId(page).has(child.id)) return [];
    // A fresh node keeps the facts of so many children from piling up.
    const own = await searchFrom(child.fresh(), page, criterion);
    room -= own.length;
    return own;
  });
  return found.flat();
}

const parentsIn = perObject<Page, Map<string, Promise<Node | null>>>(() => new Map());

/** From a node up to its page's document. Null if it is not in that page. */
export async function trailTo(start: Node, page: Page): Promise<Node[] | null> {
  const parents = parentsIn(page);
  const trail: Node[] = [];
  for (let node: Node | null | undefined = start; node && trail.length < limits.treeDepth;) {
    if (trail.push(node) && node.id === page.document.node.id) return trail;
    const known: Element | undefined = byId(page).get(node.id);
    if (!known && !parents.has(node.id)) parents.set(node.id, node.parent());
    node = known ? known.parent?.node : await parents.get(node.id);
  }
  return null;
}

/** Adds the trails to those of some nodes that are in the page. */
export async function addTrails(trails: Trails, nodes: readonly Node[], page: Page): Promise<Trails> {
  for (const trail of await mapAsync(nodes, (node) => trailTo(node, page))) {
    trail?.slice(1).forEach(({ id }, at) => {
      const child = trail[at] as Node;
      trails.set(id, (trails.get(id) ?? new Map<string, Node>()).set(child.id, child.fresh()));
    });
  }
  return trails;
}

/** `searchFrom` for each of some nodes that is in the page. */
export async function searchAdded(paths: Iterable<string>, page: Page, criterion: Criterion): Promise<Node[]> {
  const nodes = [...paths].map((path) => new Node(page.document.node.peer, path));
  const found = await mapAsync(nodes, async (each) =>
    (await trailTo(each, page)) ? searchFrom(each, page, criterion) : [],
  );
  return found.flat();
}
