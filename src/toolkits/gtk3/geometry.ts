import type { Node } from "../../accessibility/node.js";
import { atspiRole, publicRole } from "../../accessibility/roles.js";
import { controlRoles } from "../../contract/roles.js";
import { encloses, grow } from "../../geometry/rect.js";
import { mapRect, type Rect } from "../../geometry/spaces.js";
import { align } from "../../targeting/placement/calibrate.js";
import type { Element, Toolkit } from "../../targeting/tree/element.js";

/** What the default theme gives; no tree tells another's. */
const tabPadding = 13;
const barMargin = 6;
const maxBarHeight = 60;

/** GTK 3 gives a tab the box of its label, and a control that fills a bar's height its theme's margin too. */
export async function edgeTolerance(parent: Element, node: Node, extents: Rect<"toolkit"> | null): Promise<number> {
  const role = publicRole(await node.role());
  if (role === "tab") return tabPadding;
  const bar = parent.lineage.at(-2);
  if (!extents || !bar?.extents || !controlRoles.has(role) || bar.space.popup) return 0;
  const fillsBar = bar.extents.height <= maxBarHeight && extents.height >= bar.extents.height - 2;
  return fillsBar && (await bar.role()) === "group" ? barMargin : 0;
}

/** The height of a line of the default theme's text. */
const titleHeight = 16;

/** An expander has the box of all its room, or of its content too, but only its title takes a click. */
export async function titleOfExpander(element: Element): Promise<Rect<"toolkit">[] | null> {
  const { extents, node } = element;
  if (!extents || (await node.role()) !== atspiRole.toggleButton || !(await node.states()).has("expandable"))
    return null;
  return [
    { ...extents, width: Math.min(extents.width, 3 * titleHeight), height: Math.min(extents.height, titleHeight) },
  ];
}

/** How much of a menu's surface its items may leave free on each side, in toolkit units. */
const maxMenuPadding = 12;

/** WINDOW counts from the popup's buffer, so a menu's items can be placed without a node for the menu itself. */
export const fitByBuffer: Toolkit["fitPopup"] = async (popup, box, surface, { coordinates, transform: { scale } }) => {
  const [own, believed] = await Promise.all([popup.extents("window"), popup.extents(coordinates)]);
  if (!own || !believed || !surface.buffer) return null;
  const transform = align({ ...own, x: believed.x - own.x, y: believed.y - own.y }, surface.buffer, scale);
  const items = mapRect(transform, box);
  const fills =
    encloses(grow(surface.content, 1), items) && encloses(grow(items, maxMenuPadding * scale), surface.content);
  return fills ? { transform, margin: 0 } : null;
};

/** What the default theme gives a tree's arrow. */
const expanderWidth = 18;

/** Whether its children are a tree's cells, or the parts of one. */
export async function isInTree({ lineage: [own, outer] }: Element): Promise<boolean> {
  const role = await own?.role();
  return role === "treegrid" || (role === "cell" && (await outer?.role()) === "treegrid");
}

/** In the column that has the arrows, a cell's box leaves room for its arrow twice. Only such a cell knows its parent row. */
export async function withoutExpanderShift(child: Element): Promise<Element> {
  const { parent, node, space, extents } = child;
  if (!parent || !extents) return child;
  const isPart = (await parent.role()) === "cell";
  if ((await (isPart ? parent.node : node).relatives("nodeChildOf")).length === 0) return child;
  return parent.child(node, space, {
    ...extents,
    x: extents.x - expanderWidth,
    width: extents.width + (isPart ? 0 : expanderWidth),
  });
}
