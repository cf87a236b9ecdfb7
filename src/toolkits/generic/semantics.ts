import { focusedNodes } from "../../accessibility/focus-hints.js";
import { publicRole } from "../../accessibility/roles.js";
import type { Role } from "../../contract/roles.js";
import type { Element } from "../../targeting/tree/element.js";

/** ATK calls the item that opens a menu a menu. `parents` are the roles inside which that is so. */
export async function roleWithMenuTitles({ node, parent, space }: Element, parents: readonly Role[]): Promise<Role> {
  const role = publicRole(await node.role());
  if (role !== "menu" || !parent) return role;
  // The outermost nodes of a popup hang below its window's frame. Among them a row differs from its menu in its action.
  const isRow = parent.space.popup !== space.popup && parents.includes("menu") && (await node.actions()).length > 0;
  return isRow || parents.includes(publicRole(await parent.node.role())) ? "menuitem" : role;
}

/** The selected child of a drop-down, or of the list inside it. */
export async function selectedOption({ node }: Element): Promise<string | null> {
  for (const list of [node, ...(await node.children())]) {
    const chosen = await list.selectedChild();
    if (chosen) return chosen.name();
  }
  return null;
}

/** A native action leaves the focus where it is, so a field that has it would not commit its text. */
export async function fieldHasFocus({ node }: Element): Promise<boolean> {
  const states = await Promise.all((await focusedNodes(node.peer)).map((holder) => holder.states()));
  return states.some((each) => each.has("editable"));
}
