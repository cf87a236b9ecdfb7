import QuickLRU from "quick-lru";
import type { Application } from "../../accessibility/application.js";
import type { Inventory } from "../../accessibility/inventory.js";
import { Node } from "../../accessibility/node.js";
import { rootPath } from "../../accessibility/peer.js";
import { Memo, perObject } from "../../base/memo.js";
import type { Toolkit } from "../../targeting/tree/element.js";
import { readInventory } from "./inventory.js";

/** A smaller window is read as quickly node by node. */
const minNodes = 100;
/** An app lists all its windows and tabs, and a listed node costs about this much less than one that is asked. */
const saving = 4;
/** An inventory that was too large is tried again after this. One that was not given, as by a busy app, never is. */
const retryMs = 300_000;

/** How many nodes each of an app's frames had, by `keyOf`, and how many its inventory had, under `rootPath`. */
const sizesOf = perObject(() => new QuickLRU<string, number>({ maxSize: 100 }));
const keyOf = ({ path }: Node, whole: boolean): string => (whole ? path : `${path} in view`);
const inventories = new Memo<Application, Promise<Inventory>>();

/**
 * From its second read on, a large window comes with one `Cache.GetItems`, which leaves only the boxes to ask for. The
 * list is fetched for each look, and what it lacks is asked node by node.
 */
export function bulkReads({ withChildren }: { withChildren: boolean }): Pick<Toolkit, "rootForWalk" | "noteWalk"> {
  return {
    async rootForWalk({ cache, app, node }, whole) {
      const sizes = sizesOf(app.peer);
      const size = sizes.get(keyOf(node, whole)) ?? 0;
      if (size < minNodes || (sizes.get(rootPath) ?? 0) > saving * size) return node;
      const inventory = await inventories.get(cache, app, () => readInventory(app, withChildren));
      sizes.set(rootPath, inventory.size || Infinity, { maxAge: inventory.size > 0 ? retryMs : Infinity });
      return new Node(node.peer, node.path, inventory);
    },
    async noteWalk({ app, node }, elements, _cut, whole) {
      sizesOf(app.peer).set(keyOf(node, whole), elements.length);
    },
  };
}
