import QuickLRU from "quick-lru";
import type { Peer } from "../../accessibility/peer.js";
import { perObject } from "../../base/memo.js";
import { intersect } from "../../geometry/rect.js";
import type { Rect } from "../../geometry/spaces.js";
import { viewOf } from "../placement/children-in-view.js";
import { allowanceOf } from "./allowance.js";
import {
  addTrails,
  type Criterion,
  estimatedNodes,
  type Page,
  searchAdded,
  searchPage,
  type Trails,
} from "./page-search.js";

/*
 * A page can draw an element anywhere, so one that is on screen may be inside a part that is not: a stray. Nothing in the
 * tree marks it, and no event tells when it slides in. Only the browser's own search for what shows finds them all, and
 * that costs the browser some microseconds for each node of the page.
 */

/** A page of this many nodes is searched at every glance, since that takes no longer than the rest of the read. */
const cheapNodes = 8000;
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
 * its last search found, and what has been added since, are looked at instead. So they are when the time runs out.
 */
export async function trailsIn(
  page: Page,
  glance: boolean,
): Promise<{ trails: Trails; searched: "now" | "earlier" | "never" } | null> {
  const { node, frame } = page.document;
  const view = viewOf(page.document);
  const isInView = (box: Rect<"layout"> | null): boolean => Boolean(box && intersect(box, view));
  const shows: Criterion = { rules: [{ states: ["showing"] }], fits: (_, box) => isInView(box) };
  const searches = searchesOf(node.peer);
  if (!glance || estimatedNodes(page) <= cheapNodes) {
    const allowance = allowanceOf(frame);
    const found = await allowance.searching(searchPage(page, shows));
    if (!allowance.isSpent) {
      if (!found) return null;
      const inView = page.nodes.filter(({ box }) => isInView(box)).map((each) => each.node);
      const trails = await addTrails(new Map(), [...inView, ...found], page);
      searches.set(node.path, { trails, added: new Set() });
      return { trails, searched: "now" };
    }
  }
  const last = searches.get(node.path);
  const added = [...(last?.added ?? [])];
  last?.added.clear();
  const trails = await addTrails(last?.trails ?? new Map(), await searchAdded(added, page, shows), page);
  return { trails, searched: last ? "earlier" : "never" };
}
