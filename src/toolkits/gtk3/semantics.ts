import { atspiRole, publicRole } from "../../accessibility/roles.js";
import { controlRoles } from "../../contract/roles.js";
import type { Element } from "../../targeting/tree/element.js";

/** GTK 3 gives no place for what is scrolled out of view. This is the pane that may have done that. */
export async function scrolledAwayBy({ box, lineage }: Element): Promise<Element | null> {
  if (box) return null;
  for (const ancestor of lineage.slice(1)) {
    const [role, number] = await Promise.all([ancestor.role(), ancestor.node.role()]);
    if (number === atspiRole.scrollPane && ancestor.box) return ancestor;
    if (
      ["menu", "menuitem", "button"].includes(role) ||
      (role === "tab" && !(await ancestor.node.states()).has("selected"))
    )
      break;
  }
  return null;
}

/** A button or an item has its menu's items for children. */
export async function opensMenu(element: Element): Promise<boolean> {
  // A submenu may get its items only as it opens.
  if ((await element.role()) === "menuitem" && (await element.node.role()) === atspiRole.menu) return true;
  const [first] = controlRoles.has(await element.role()) ? await element.node.children() : [];
  return first !== undefined && publicRole(await first.role()).startsWith("menu");
}
