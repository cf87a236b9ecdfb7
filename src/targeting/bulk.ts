import { type Inventory, readInventory } from "../accessibility/inventory.js";
import { Node } from "../accessibility/node.js";
import { isTimeout } from "../accessibility/peer.js";
import { mapAsync } from "../base/async.js";
import { readPageInventory } from "../toolkits/chromium/page-inventory.js";
import type { Frame } from "./binding/bind.js";
import type { Walk } from "./tree/walk.js";

/** Their lists were compared with their trees. Chromium's lacks a page that loaded after a listener had registered. */
const listing = ["gtk3", "gtk4"];
/** A smaller window is read as quickly node by node. */
const minNodes = 100;
/** An app lists all its windows and tabs, and a listed node costs about this much less than one that is asked. */
const saving = 4;
/** An inventory that was too large is tried again after this. One that was not given, as by a busy app, never is. */
const judgedMs = 300_000;
/** The browser stands still while it lists a page, for about half a second at this size. */
const maxPageNodes = 25_000;
/** A search of a page for one role costs as much as asking this share of its nodes for theirs. */
const commonShare = 1 / 20;

/** A frame's node, with an inventory behind it if the window's last walk says that this pays. */
export async function rootOf(frame: Frame): Promise<Node> {
  const inventory = await (listing.includes(frame.toolkit) ? ofApp(frame) : ofPage(frame));
  return inventory ? new Node(frame.node.peer, frame.node.path, inventory) : frame.node;
}

/** For the next `rootOf`. Only a page whose size is known gets an inventory. */
export async function noteWalk({ cache, node, toolkit }: Frame, { nodes, cut }: Walk): Promise<void> {
  const { sizes, pages } = cache.services.memory;
  sizes.set(node.id, nodes.length);
  if (toolkit !== "chromium") return;
  const [[document, size] = [null, 0]] = tally(nodes.flatMap(({ space }) => space.document ?? []));
  if (!document || cut.length > 0 || size < minNodes || size > maxPageNodes) return void pages.delete(node.id);
  const inPage = nodes.filter(({ space }) => space.document === document);
  const roles = tally(await mapAsync(inPage, (element) => element.node.role()));
  pages.set(node.id, {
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

async function ofApp({ cache, app, node }: Frame): Promise<Inventory | null> {
  const { sizes } = cache.services.memory;
  const size = sizes.get(node.id) ?? 0;
  if (size < minNodes || (sizes.get(app.peer.name) ?? 0) > saving * size) return null;
  const inventory = await cache.once(`inventory ${app.peer.name}`, () => readInventory(app));
  sizes.set(app.peer.name, inventory.size || Infinity, { maxAge: inventory.size > 0 ? judgedMs : Infinity });
  return inventory;
}

async function ofPage({ cache, node }: Frame): Promise<Inventory | null> {
  const { pages, unlisted } = cache.services.memory;
  const page = pages.get(node.id);
  if (page?.document.peer !== node.peer || unlisted.has(page.document.id)) return null;
  const inventory = await readPageInventory(
    page.document.fresh(),
    page.roleCounts,
    cache.services.progress.signal,
  ).catch((error: unknown) => {
    if (isTimeout(error)) unlisted.set(page.document.id, true);
    throw error;
  });
  if (inventory?.size === 0) unlisted.set(page.document.id, true, { maxAge: judgedMs });
  return inventory;
}
