import { readInventory } from "../accessibility/inventory.js";
import { Node } from "../accessibility/node.js";
import type { Frame } from "./bind.js";

/** Their lists were compared with their trees. Chromium's lacks a page that loaded after a listener had registered. */
const listing = ["gtk3", "gtk4"];
/** A smaller window is read as quickly node by node. */
const leastNodes = 100;
/** An app lists all its windows and tabs, and a listed node costs about this much less than one that is asked. */
const saving = 4;
/** An inventory that was too large is tried again after this. One that was not given, as by a busy app, never is. */
const judgedMs = 300_000;

/** A frame's node, with the app's inventory behind it if the window's last walk says that this pays. */
export async function rootOf({ sight, app, toolkit, node }: Frame): Promise<Node> {
  const { sizes } = sight.senses.memory;
  const size = sizes.get(node.id) ?? 0;
  if (!listing.includes(toolkit) || size < leastNodes || (sizes.get(app.peer.name) ?? 0) > saving * size) return node;
  const inventory = await sight.once(`inventory ${app.peer.name}`, () => readInventory(app));
  sizes.set(app.peer.name, inventory.size || Infinity, { maxAge: inventory.size > 0 ? judgedMs : Infinity });
  return new Node(node.peer, node.path, inventory);
}
