import type { Node } from "../accessibility/node.js";
import { publicRole } from "../accessibility/roles.js";
import { controlRoles } from "../contract/roles.js";
import type { Rect } from "../geometry/spaces.js";
import type { Element } from "./tree/element.js";

/** What the default theme gives; no tree tells another's. */
const tabPadding = 13;
const barMargin = 6;
const maxBarHeight = 60;
/** Chromium's tab strip pads its buttons for fingers. The padding is not drawn, and a mouse click there misses. */
const paddedViews = new Set(["TabCloseButton", "TabStripControlButton"]);
const touchPadding = 7;

/** How far a node's own edges may be from what is drawn, in toolkit units. */
export async function toleranceOf(parent: Element, node: Node, extents: Rect<"toolkit"> | null): Promise<number> {
  const { frame, space } = parent;
  if (frame.toolkit === "gtk3") return gtk3Looseness(parent, node, extents);
  if (frame.toolkit !== "chromium") return 0;
  return space.document ? optionLooseness(parent) : viewLooseness(node);
}

async function viewLooseness(node: Node): Promise<number> {
  const isButton = publicRole(await node.role()) === "button";
  return isButton && paddedViews.has((await node.attributes()).class ?? "") ? touchPadding : 0;
}

/** Chromium gives an open drop-down's options the width of their text, and their list a box on the drop-down itself. */
async function optionLooseness(parent: Element): Promise<number> {
  for (const { node, extents } of parent.lineage.slice(0, 3)) {
    const role = publicRole(await node.role());
    if (role === "combobox") return (await node.attributes()).tag === "select" ? (extents?.width ?? 0) : 0;
    if (role !== "menu" && role !== "group") break;
  }
  return 0;
}

/** GTK 3 gives a tab the box of its label, and a control that fills a bar's height its theme's margin too. */
async function gtk3Looseness(parent: Element, node: Node, extents: Rect<"toolkit"> | null): Promise<number> {
  const role = publicRole(await node.role());
  if (role === "tab") return tabPadding;
  const bar = parent.lineage.at(-2);
  if (!extents || !bar?.extents || !controlRoles.has(role) || bar.space.popup) return 0;
  const fillsBar = bar.extents.height <= maxBarHeight && extents.height >= bar.extents.height - 2;
  return fillsBar && (await bar.role()) === "group" ? barMargin : 0;
}
