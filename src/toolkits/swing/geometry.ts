// The wrapper adds a component's place in its real parent to the place of its accessible parent. The two differ for a
// window, a menu's items, a drop-down's list and a tab's page. Only such a node is wrong, and not what is inside it.
import { coordinates } from "../../accessibility/extents.js";
import type { Node } from "../../accessibility/node.js";
import { orElse } from "../../accessibility/peer.js";
import { atspiRole, publicRole } from "../../accessibility/roles.js";
import { filterAsync } from "../../base/async.js";
import type { Point, Rect } from "../../geometry/spaces.js";
import type { Toolkit } from "../../targeting/tree/element.js";

type Box = Rect<"toolkit">;

/** How far above or below its opener a menu's item is looked for. */
const menuReach = 1200;

export const outerExtents: Toolkit["outerExtents"] = async (node) => {
  const children = await node.children();
  const [rootPane] = await filterAsync(children, async (child) => (await child.role()) === atspiRole.rootPane);
  if (rootPane) return rootPane.extents("screen");
  return (await node.role()) === atspiRole.popupMenu ? byChild(node) : ofMenuItem(node);
};

export const placeSwingChildren: Toolkit["placeChildren"] = async (parent, nodes) => {
  const [role, inPopup] = [await parent.node.role(), parent.space.popup !== null];
  return Promise.all(
    nodes.map(async (node) => {
      const own = await node.extents("screen");
      if (!own) return parent.child(node, parent.space, null);
      // A tab's page counts from the list of tabs, and an item from its popup.
      const real = role === atspiRole.pageTab ? parent.parent : role === atspiRole.popupMenu && inPopup ? parent : null;
      if (real?.extents) return parent.child(node, parent.space, await within(real.extents, node));
      if (role === atspiRole.menu) return parent.child(node, parent.space, await ofMenuItem(node));
      // The headers of a table's columns have no height.
      return parent.child(
        node,
        parent.space,
        own.height === 0 && own.y === parent.extents?.y ? { ...own, height: parent.extents.height } : own,
      );
    }),
  );
};

async function within(origin: Point<"toolkit">, node: Node): Promise<Box | null> {
  const own = await node.extents("parent");
  return own && { ...own, x: origin.x + own.x, y: origin.y + own.y };
}

/** A child's two kinds of extents differ by its parent's true place. */
async function byChild(node: Node): Promise<Box | null> {
  const [own, [child]] = await Promise.all([node.extents("screen"), node.children()]);
  const [onScreen, inParent] = await Promise.all([child?.extents("screen"), child?.extents("parent")]);
  return own && onScreen && inParent ? { ...own, x: onScreen.x - inParent.x, y: onScreen.y - inParent.y } : null;
}

/** An item has no child to tell its place, but `Contains` goes by the true one. */
async function ofMenuItem(item: Node): Promise<Box | null> {
  const [own, states, opener] = await Promise.all([item.extents("screen"), item.states(), item.parent()]);
  if (!own || !opener || !states.has("showing") || own.width === 0 || own.height === 0) return null;
  if (publicRole(await opener.role()) !== "menu") return own;
  const origin = await popupOriginOf(opener, item);
  return origin && within(origin, item);
}

const searches = new Map<string, Promise<Point<"toolkit"> | null>>();

/** The items of one menu are placed at the same time, and share one search. */
function popupOriginOf(opener: Node, item: Node): Promise<Point<"toolkit"> | null> {
  const search = searches.get(opener.id) ?? findPopupOrigin(opener, item).finally(() => searches.delete(opener.id));
  searches.set(opener.id, search);
  return search;
}

async function findPopupOrigin(opener: Node, item: Node): Promise<Point<"toolkit"> | null> {
  const [believed, inPopup, openerSize] = await Promise.all([
    item.extents("screen"),
    item.extents("parent"),
    opener.extents("parent"),
  ]);
  if (!believed || !inPopup) return null;
  const { width, height } = believed;
  const across = openerSize?.width ?? 0;
  // A popup opens below or beside its opener, towards either side, and is pushed up to stay on the screen.
  const xs = [0, across, -width, across - width].map((shift) => Math.round(believed.x + shift + width / 2));
  for (const reach of [2 * height + (openerSize?.height ?? 0), menuReach]) {
    const steps = Math.ceil(reach / height);
    const points = xs.flatMap((x) =>
      Array.from({ length: 2 * steps + 1 }, (_, step) => ({ x, y: believed.y + (step - steps) * height })),
    );
    const [inside] = await filterAsync(points, (point) => contains(item, point));
    if (!inside) continue;
    const [x, y] = await Promise.all([edge(item, inside, "x", width), edge(item, inside, "y", height)]);
    return { x: x - inPopup.x, y: y - inPopup.y };
  }
  return null;
}

async function contains(node: Node, { x, y }: Point<"toolkit">): Promise<boolean> {
  const call = node.message("Component", "Contains", "iiu", [x, y, coordinates.screen]);
  const [inside] = await node.peer.read<[boolean]>(call).catch(orElse([false]));
  return inside === true;
}

/** The least coordinate that is still inside, by bisection. */
async function edge(item: Node, inside: Point<"toolkit">, axis: "x" | "y", size: number): Promise<number> {
  let [outer, inner] = [inside[axis] - size, inside[axis]];
  while (inner - outer > 1) {
    const middle = Math.floor((outer + inner) / 2);
    if (await contains(item, { ...inside, [axis]: middle })) inner = middle;
    else outer = middle;
  }
  return inner;
}
