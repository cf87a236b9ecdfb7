import QuickLRU from "quick-lru";
import { showingInside } from "../../accessibility/collection.js";
import { Node } from "../../accessibility/node.js";
import type { Peer } from "../../accessibility/peer.js";
import { mapAsync } from "../../base/async.js";
import { perObject } from "../../base/memo.js";
import { limits } from "../../contract/limits.js";
import { boundingBox, intersect } from "../../geometry/rect.js";
import { mapRect } from "../../geometry/spaces.js";
import { isWide, viewOf } from "../placement/children-in-view.js";
import type { Element } from "./element.js";

/*
 * A page can draw an element anywhere, so one that is on screen may be inside a part that is not: a stray. Nothing in the
 * tree marks it, and no event tells when it slides in. Only the browser's own search for what shows finds them all, and
 * that costs the browser up to 15 µs for each node of the page.
 */

/** For each container on the way to something that shows, by its id: the children on that way, by theirs. */
export type Trails = Map<string, Map<string, Node>>;

/** A page of which only what is in view has been read. */
export interface Page {
  readonly document: Element;
  /** What has been read of it. */
  readonly nodes: readonly Element[];
  /** Those with children that have not been read. */
  readonly folded: readonly Element[];
}

/** A page of this many nodes is searched at every glance, since that takes no longer than the rest of the read. */
const cheapNodes = 8000;
/** The browser stands still for a search, so no single one covers more. */
const nodesPerSearch = 40_000;
/** A page that gains more elements than this is searched anew. */
const maxAdded = 500;

/** By the path of the document: what its last search found, and the paths of what it has gained since. */
const searchesOf = perObject((peer: Peer) => {
  const searches = new QuickLRU<string, { trails: Trails; added: Set<string> }>({ maxSize: 8 });
  peer.on("event", ({ type, detail, child }) => {
    if (type !== "Object.ChildrenChanged" || detail !== "add" || !child) return;
    for (const [path, { added }] of [...searches]) if (added.add(child).size > maxAdded) searches.delete(path);
  });
  return searches;
});

/**
 * The trails to all that a page shows. Null if its browser cannot say. At a `glance`, a large page is not searched: what
 * its last search found, and what has been added since, are looked at instead.
 */
export async function trailsIn(
  page: Page,
  glance: boolean,
): Promise<{ trails: Trails; searched: "now" | "earlier" | "never" } | null> {
  const { node } = page.document;
  const searches = searchesOf(node.peer);
  const last = searches.get(node.path);
  const size = estimatedNodes(page);
  if (glance && size > cheapNodes) {
    const trails = last?.trails ?? new Map();
    const added = [...(last?.added ?? [])].map((path) => new Node(node.peer, path));
    last?.added.clear();
    const inPage = await mapAsync(added, async (each) => ((await trailTo(each, page)) ? showingAt(each, page) : []));
    await addTrails(trails, inPage.flat(), page);
    return { trails, searched: last ? "earlier" : "never" };
  }

  if (!(await node.has("Collection"))) return null;
  const search = { trails: new Map() as Trails, added: new Set<string>() };
  const showing = size <= nodesPerSearch ? await showingInside(node) : await showingInFolded(page);
  if (!showing) return null;
  await addTrails(search.trails, showing, page);
  searches.set(node.path, search);
  return { trails: search.trails, searched: "now" };
}

/** The rest of a page is taken to be as dense as what is in view. */
const nodesPerUnit = perObject(({ document, nodes }: Page) => Math.max(nodes.length, 100) / viewOf(document).height);

function estimatedNodes(page: Page): number {
  const boxes = page.nodes.flatMap(({ box }) => box ?? []);
  return boxes.length > 0 ? boundingBox(boxes).height * nodesPerUnit(page) : 0;
}

async function showingInFolded(page: Page): Promise<Node[]> {
  const showing = page.nodes.filter(({ box }) => box && intersect(box, viewOf(page.document))).map(({ node }) => node);
  for (const element of page.folded) {
    showing.push(...(await ((await isWide(element)) ? showingAmongChildren : showingAt)(element.node, page)));
  }
  return showing;
}

/** What shows of a node and all inside it. */
async function showingAt(node: Node, page: Page): Promise<Node[]> {
  const { space, frame } = page.document;
  frame.cache.services.progress.check();
  const extents = await node.extents(space.coordinates);
  const box = extents && mapRect(space.transform, extents);
  const own = box && intersect(box, viewOf(page.document)) ? [node] : [];
  const tooLarge = box && box.height * nodesPerUnit(page) > nodesPerSearch;
  return [...own, ...((await (tooLarge ? showingAmongChildren(node, page) : showingInside(node))) ?? [])];
}

async function showingAmongChildren(parent: Node, page: Page): Promise<Node[]> {
  const indexes = Array.from({ length: await parent.childCount() }, (_, index) => index);
  const showing = await mapAsync(indexes, async (index) => {
    // A fresh node keeps the facts of so many children from piling up.
    const child = await parent.fresh().childAt(index);
    return child && !byId(page).has(child.id) ? showingAt(child, page) : [];
  });
  return showing.flat();
}

const byId = perObject(({ nodes }: Page) => new Map(nodes.map((element) => [element.node.id, element])));
const parentsIn = perObject<Page, Map<string, Promise<Node | null>>>(() => new Map());

/** From a node up to its page's document. Null if it is not in that page. */
async function trailTo(start: Node, page: Page): Promise<Node[] | null> {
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

async function addTrails(trails: Trails, nodes: Node[], page: Page): Promise<void> {
  for (const trail of await mapAsync(nodes, (node) => trailTo(node, page))) {
    trail?.slice(1).forEach(({ id }, at) => {
      const child = trail[at] as Node;
      trails.set(id, (trails.get(id) ?? new Map<string, Node>()).set(child.id, child.fresh()));
    });
  }
}
