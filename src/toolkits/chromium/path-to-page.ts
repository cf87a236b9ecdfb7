import QuickLRU from "quick-lru";
import type { Item } from "../../accessibility/inventory.js";
import { Node } from "../../accessibility/node.js";
import { perObject } from "../../base/memo.js";
import type { Element, Frame } from "../../targeting/tree/element.js";

/** From a page up to its frame. */
interface PathToPage {
  readonly views: readonly Node[];
  /** Of their children, by path. No view turns into a page, and no path is used again. */
  roles: ReadonlyMap<string, number>;
}

/** By the path of the frame. */
const pathsOf = perObject(() => new QuickLRU<string, PathToPage>({ maxSize: 100 }));

/** Remembers the views between a frame and its page. */
export function notePath({ frame: { node }, lineage }: Element): void {
  const paths = pathsOf(node.peer);
  const roles = paths.get(node.path)?.roles ?? new Map<string, number>();
  paths.set(node.path, { views: lineage.slice(1).map((element) => element.node.fresh()), roles });
}

/**
 * A frame's node, with the children read of each view that last led to its page. That takes two round trips, where a descent
 * takes four for each of nine levels. A path that no longer leads there only wastes them.
 */
export async function rootForHitTest({ node }: Frame): Promise<Node> {
  const known = pathsOf(node.peer).get(node.path);
  if (!known) return node;
  const items = new Map<string, Item>();
  const roles = new Map<string, number>();
  const note = ({ path }: Node, item: Item): unknown => items.set(path, Object.assign(item, items.get(path)));
  const read = async (child: Node): Promise<void> => {
    const asked = known.roles.get(child.path) ?? child.role();
    const [role, states, extents] = await Promise.all([asked, child.states(), child.extents("window")]);
    note(child, { role, states, extents });
    roles.set(child.path, role);
  };
  const families = known.views.map(async (view) => {
    const children = await view.fresh().children();
    note(view, { childCount: children.length, children: children.map(({ path }) => path) });
    await Promise.all(children.map(read));
  });
  await Promise.all([read(node), ...families]);
  known.roles = roles;
  return new Node(node.peer, node.path, items);
}
