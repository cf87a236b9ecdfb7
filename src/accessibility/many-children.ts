// A toolkit may count its way to a container's nth child from the first. Listing 20,000 children then stops it for
// seconds, and so does its own search of them.
import QuickLRU from "quick-lru";
import { mapAsync } from "../base/async.js";
import { perObject } from "../base/memo.js";
import type { Node } from "./node.js";
import { orElse, type Peer } from "./peer.js";

/** Up to here, one call for all of them takes less than a tenth of a second. */
export const manyChildren = 2000;

interface Listing {
  readonly count: number;
  readonly reading: Promise<(string | undefined)[]>;
  /** Once they have been read. */
  paths?: (string | undefined)[];
}

/** By the container's path, until the app says that its children have changed. */
const listingsOf = perObject((peer: Peer) => {
  const listings = new QuickLRU<string, Listing>({ maxSize: 4 });
  peer.on("event", ({ type, path }) => type === "Object.ChildrenChanged" && listings.delete(path));
  return listings;
});

/** A node's children. Many are asked for one by one, between which the app can draw, and are then remembered. */
export async function childrenInSteps(parent: Node): Promise<Node[]> {
  const { peer, path } = parent;
  const count = await parent.childCount();
  if (count <= manyChildren) return parent.children();
  const listings = listingsOf(peer);
  let listing = listings.get(path);
  if (listing?.count !== count) listings.set(path, (listing = { count, reading: readPaths(parent, count) }));
  try {
    listing.paths = await listing.reading;
  } catch (error) {
    listings.delete(path);
    throw error;
  }
  return listing.paths.flatMap((each) => (each ? parent.relative(each) : []));
}

/** From what `childrenInSteps` remembers, if it does. */
export async function childAtIndex(parent: Node, index: number): Promise<Node | null> {
  const paths = listingsOf(parent.peer).peek(parent.path)?.paths;
  const path = paths?.length === (await parent.childCount()) ? paths[index] : undefined;
  return path ? parent.relative(path) : parent.childAt(index);
}

/** Each child that is more than a run of text is also a link in its parent's text, and those are not counted through. */
async function readPaths(parent: Node, count: number): Promise<(string | undefined)[]> {
  const [links] = (await parent.has("Hypertext"))
    ? await parent.peer.read<[number]>(parent.message("Hypertext", "GetNLinks")).catch(orElse([0]))
    : [];
  const child = async (index: number): Promise<Node | null | undefined> => {
    const link = links === count ? await parent.related("Hypertext", "GetLink", "i", [index]) : null;
    return (
      (await link?.related("Hyperlink", "GetObject", "i", [0])) ??
      parent.related("Accessible", "GetChildAtIndex", "i", [index])
    );
  };
  return mapAsync(Array.from({ length: count }), async (_, index) => (await child(index))?.path);
}
