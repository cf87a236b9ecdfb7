import { type Inventory, readInventory } from "../accessibility/inventory.js";
import { Node } from "../accessibility/node.js";
import { readPageInventory } from "../accessibility/page-inventory.js";
import { isTimeout } from "../accessibility/peer.js";
import type { Frame } from "./bind.js";
import { inBatches } from "./naming.js";
import type { Walk } from "./walk.js";

/** Their lists were compared with their trees. Chromium's lacks a page that loaded after a listener had registered. */
const listing = ["gtk3", "gtk4"];
/** A smaller window is read as quickly node by node. */
const leastNodes = 100;
/** An app lists all its windows and tabs, and a listed node costs about this much less than one that is asked. */
const saving = 4;
/** An inventory that was too large is tried again after this. One that was not given, as by a busy app, never is. */
const judgedMs = 300_000;
/** The browser stands still while it lists a page, for about half a second at this size. */
const mostPageNodes = 25_000;
/** A search of a page for one role costs as much as asking this share of its nodes for theirs. */
const commonShare = 1 / 20;

/** A frame's node, with an inventory behind it if the window's last walk says that this pays. */
export async function rootOf(frame: Frame): Promise<Node> {
  const inventory = await (listing.includes(frame.toolkit) ? ofApp(frame) : ofPage(frame));
  return inventory ? new Node(frame.node.peer, frame.node.path, inventory) : frame.node;
}

/** For the next `rootOf`. Only a page whose size is known gets an inventory. */
export async function noteWalk({ sight, node, toolkit }: Frame, { nodes, cut }: Walk): Promise<void> {
  const { sizes, pages } = sight.senses.memory;
  sizes.set(node.id, nodes.length);
  if (toolkit !== "chromium") return;
  const [[document, size] = [null, 0]] = tally(nodes.flatMap(({ space }) => space.document ?? []));
  if (!document || cut.length > 0 || size < leastNodes || size > mostPageNodes) return void pages.delete(node.id);
  const inPage = nodes.filter(({ space }) => space.document === document);
  const roles = tally(await inBatches(inPage, (placed) => placed.node.role()));
  pages.set(node.id, { document: document.again(), census: roles.filter(([, count]) => count >= size * commonShare) });
}

/** Each value with how often it occurs, the most frequent first. */
function tally<Value>(values: Value[]): [Value, number][] {
  const counts = new Map<Value, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]);
}

async function ofApp({ sight, app, node }: Frame): Promise<Inventory | null> {
  const { sizes } = sight.senses.memory;
  const size = sizes.get(node.id) ?? 0;
  if (size < leastNodes || (sizes.get(app.peer.name) ?? 0) > saving * size) return null;
  const inventory = await sight.once(`inventory ${app.peer.name}`, () => readInventory(app));
  sizes.set(app.peer.name, inventory.size || Infinity, { maxAge: inventory.size > 0 ? judgedMs : Infinity });
  return inventory;
}

async function ofPage({ sight, node }: Frame): Promise<Inventory | null> {
  const { pages, unlisted } = sight.senses.memory;
  const page = pages.get(node.id);
  if (page?.document.peer !== node.peer || unlisted.has(page.document.id)) return null;
  const inventory = await readPageInventory(page.document.again(), page.census, sight.senses.progress.signal).catch(
    (error: unknown) => {
      if (isTimeout(error)) unlisted.set(page.document.id, true);
      throw error;
    },
  );
  if (inventory?.size === 0) unlisted.set(page.document.id, true, { maxAge: judgedMs });
  return inventory;
}
