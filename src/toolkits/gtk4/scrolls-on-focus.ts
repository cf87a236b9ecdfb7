import type { Node } from "../../accessibility/node.js";
import { atspiRole } from "../../accessibility/roles.js";
import { limits } from "../../contract/limits.js";
import { encloses, grow, intersect } from "../../geometry/rect.js";
import type { Element } from "../../targeting/tree/element.js";

/** Whether GTK 4 may scroll when a control gets the focus. A pane follows it even into a popup that opened from there. */
export async function scrollsOnFocus(control: Element): Promise<boolean> {
  const { box: own, space } = control;
  if (space.popup && (await isInScrollPane(space.popup))) return true;
  // A menu's own pane goes away with the click.
  if ((await control.role()).startsWith("menuitem")) return false;
  const cutting = (await control.clippers()).filter(
    ({ box }) => box && own && intersect(box, own) && !encloses(grow(box, 0.5), own),
  );
  return (await Promise.all(cutting.map(({ node }) => node.role()))).includes(atspiRole.scrollPane);
}

async function isInScrollPane(node: Node, levels: number = limits.treeDepth): Promise<boolean> {
  const parent = levels > 0 ? await node.parent() : null;
  return parent !== null && ((await parent.role()) === atspiRole.scrollPane || isInScrollPane(parent, levels - 1));
}
