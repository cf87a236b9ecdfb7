import { atspiRole } from "../../accessibility/roles.js";
import { listRoles, type Role } from "../../contract/roles.js";
import { outerBox } from "../../geometry/error-bounds.js";
import { area, intersect } from "../../geometry/rect.js";
import type { Element } from "../tree/element.js";
import { unproved } from "./space.js";

/** These open their children beside themselves. */
const openers = new Set<Role>(["button", "combobox", "menu", "menuitem", "tab", "treeitem"]);
const scrollers = new Set<number>([atspiRole.scrollPane, atspiRole.viewport]);

/**
 * A child that lies wholly outside its parent, or has a size in a parent that has none, contradicts it. One of the two is
 * wrong, so the child's place and all that is inside it is only estimated. In a page, anything may lie anywhere.
 */
export async function doubtingStrays(parent: Element, children: Element[]): Promise<Element[]> {
  const { box, extents, space, toolkit } = parent;
  if (!extents || space.document) return children;
  const around = box && outerBox(box, parent.errorBounds);
  const isStray = (child: Element): boolean =>
    child.box !== null &&
    child.space.document === null &&
    !(around && intersect(around, outerBox(child.box, child.errorBounds)));
  // Where parents clip, such a child is only out of view.
  if (!children.some(isStray) || (toolkit.parentsClip && area(extents) > 0) || (await mayLieOutside(parent)))
    return children;
  return children.map((child) =>
    isStray(child) ? parent.child(child.node, unproved(child.space), child.extents, { toolkit: child.toolkit }) : child,
  );
}

async function mayLieOutside(parent: Element): Promise<boolean> {
  const [role, number] = await Promise.all([parent.role(), parent.node.role()]);
  if (openers.has(role) || listRoles.has(role) || scrollers.has(number)) return true;
  // What scrolls may have the box of its view, and not of its content.
  return scrollers.has((await parent.parent?.node.role()) ?? 0) || parent.managesRows();
}
