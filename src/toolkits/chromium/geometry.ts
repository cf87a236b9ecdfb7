import type { Node } from "../../accessibility/node.js";
import { publicRole } from "../../accessibility/roles.js";
import type { Element } from "../../targeting/tree/element.js";

/** Chromium's tab strip pads its buttons for fingers. The padding is not drawn, and a mouse click there misses. */
const paddedViews = new Set(["TabCloseButton", "TabStripControlButton"]);
const touchPadding = 7;

export async function viewTolerance(node: Node): Promise<number> {
  const isButton = publicRole(await node.role()) === "button";
  return isButton && paddedViews.has((await node.attributes()).class ?? "") ? touchPadding : 0;
}

/** Chromium gives an open drop-down's options the width of their text, and their list a box on the drop-down itself. */
export async function optionTolerance(parent: Element): Promise<number> {
  for (const { node, extents } of parent.lineage.slice(0, 3)) {
    const role = publicRole(await node.role());
    if (role === "combobox") return (await node.attributes()).tag === "select" ? (extents?.width ?? 0) : 0;
    if (role !== "menu" && role !== "group") break;
  }
  return 0;
}
