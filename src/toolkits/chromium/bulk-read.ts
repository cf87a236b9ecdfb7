import QuickLRU from "quick-lru";
import { Node } from "../../accessibility/node.js";
import { isTimeout } from "../../accessibility/peer.js";
import { mapAsync } from "../../base/async.js";
import { perObject } from "../../base/memo.js";
import type { Element, Frame } from "../../targeting/tree/element.js";
import { readPageInventory, type RoleCounts } from "./page-inventory.js";

/** The browser stands still while it lists a page, for about half a second at this size. */
const maxPageNodes = 25_000;
/** A search of a page for one role costs as much as asking this share of its nodes for theirs. */
const commonShare = 1 / 20;

/** A smaller page is read as quickly node by node. */
const minPageNodes = 100;
/** A page that gave an unusable inventory is asked again after this. One that gave none in time never is. */
const retryMs = 300_000;

const knowledgeOf = perObject(() => ({
  /** The large page that each frame last showed, by the frame's path. */
  pages: new QuickLRU<string, { document: Node; roleCounts: RoleCounts }>({ maxSize: 100 }),
  /** The paths of the documents that gave no inventory. */
  unlisted: new QuickLRU<string, true>({ maxSize: 100 }),
}));

/** A page is walked the first time. Once its size is known, it comes in a few calls. */
export async function rootForWalk({ cache, node }: Frame, whole: boolean): Promise<Node> {
  const { pages, unlisted } = knowledgeOf(node.peer);
  const page = pages.get(node.path);
  if (!whole || !page || unlisted.has(page.document.path)) return node;
  const { document, roleCounts } = page;
  const inventory = await readPageInventory(document.fresh(), roleCounts, cache.services.progress.signal).catch(
    (error: unknown) => {
      if (isTimeout(error)) unlisted.set(document.path, true);
      throw error;
    },
  );
  if (inventory?.size === 0) unlisted.set(document.path, true, { maxAge: retryMs });
  return inventory ? new Node(node.peer, node.path, inventory) : node;
}

export async function noteWalk(
  { node }: Frame,
  elements: readonly Element[],
  cut: boolean,
  whole: boolean,
): Promise<void> {
  if (!whole) return;
  const { pages } = knowledgeOf(node.peer);
  const [[document, size] = [null, 0]] = tally(elements.flatMap(({ space }) => space.document ?? []));
  if (document?.peer !== node.peer || cut || size < minPageNodes || size > maxPageNodes)
    return void pages.delete(node.path);
  const inPage = elements.filter(({ space }) => space.document === document);
  const roles = tally(await mapAsync(inPage, (element) => element.node.role()));
  pages.set(node.path, {
    document: document.fresh(),
    roleCounts: roles.filter(([, count]) => count >= size * commonShare),
  });
}

/** Each value with how often it occurs, the most frequent first. */
function tally<Value>(values: Value[]): [Value, number][] {
  const counts = new Map<Value, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]);
}
