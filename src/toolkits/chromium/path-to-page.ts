import type { Item } from "../../accessibility/inventory.js";
import { Node } from "../../accessibility/node.js";
import type { Frame } from "../../targeting/binding/bind.js";
import type { Way } from "../../targeting/memory.js";
import type { Element } from "../../targeting/tree/element.js";

/** Remembers the views between a frame of Chromium's and its page. */
export function noteWay({ frame: { cache, node, toolkit }, lineage }: Element): void {
  if (toolkit !== "chromium") return;
  const { ways } = cache.services.memory;
  const roles = wayOf(ways.get(node.id), node)?.roles ?? new Map<string, number>();
  ways.set(node.id, { views: lineage.slice(1).map((element) => element.node.fresh()), roles });
}

/** A bus that has restarted gives out the same names again. */
const wayOf = (way: Way | undefined, frame: Node): Way | null => (way?.views.at(-1)?.peer === frame.peer ? way : null);

/**
 * A frame's node, with the children read of each view that last led to its page. That takes two round trips, where a descent
 * takes four for each of nine levels. A way that no longer leads there only wastes them.
 */
export async function rootForDescent({ cache, node }: Frame): Promise<Node> {
  const way = wayOf(cache.services.memory.ways.get(node.id), node);
  if (!way) return node;
  const items = new Map<string, Item>();
  const roles = new Map<string, number>();
  const note = ({ path }: Node, item: Item): unknown => items.set(path, Object.assign(item, items.get(path)));
  const read = async (child: Node): Promise<void> => {
    const asked = way.roles.get(child.path) ?? child.role();
    const [role, states, extents] = await Promise.all([asked, child.states(), child.extents("window")]);
    note(child, { role, states, extents });
    roles.set(child.path, role);
  };
  const families = way.views.map(async (view) => {
    const children = await view.fresh().children();
    note(view, { childCount: children.length, children: children.map(({ path }) => path) });
    await Promise.all(children.map(read));
  });
  await Promise.all([read(node), ...families]);
  way.roles = roles;
  return new Node(node.peer, node.path, items);
}
