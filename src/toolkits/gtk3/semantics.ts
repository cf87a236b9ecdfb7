import { atspiRole, publicRole } from "../../accessibility/roles.js";
import { mapAsync } from "../../base/async.js";
import { controlRoles } from "../../contract/roles.js";
import { encloses, grow } from "../../geometry/rect.js";
import type { Element } from "../../targeting/tree/element.js";

const notebookBorder = 2;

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

export async function isCheckCell({ node }: Element): Promise<boolean> {
  return publicRole(await node.role()) === "cell" && !(await node.name()) && (await node.firstAction()) === "toggle";
}

/** A notebook that hides its tabs still has a node for each. The page that shows then fills the notebook. */
export async function isPageWithoutTab({ node, box, parent, space }: Element): Promise<boolean> {
  if (box || !parent?.extents || (await node.role()) !== atspiRole.pageTab) return false;
  const page = await (await node.children())[0]?.extents(space.coordinates);
  return Boolean(page && encloses(grow(page, notebookBorder), parent.extents));
}

/** GIMP 3.0's drop-down of units closes and opens without end, once anything has read it. Closed, it lists their symbols. */
export async function isGimpUnits(element: Element): Promise<boolean> {
  if (!/gimp/i.test(element.frame.window.app) || (await element.role()) !== "combobox") return false;
  const [list] = await element.node.children();
  const options = await mapAsync((await list?.children()) ?? [], (option) => option.name());
  return options.some((option) => ["mm", "мм", "pixels/mm"].includes(option));
}

/** A button or an item has its menu's items for children. */
export async function opensMenu(element: Element): Promise<boolean> {
  // A submenu may get its items only as it opens.
  if ((await element.role()) === "menuitem" && (await element.node.role()) === atspiRole.menu) return true;
  const [first] = controlRoles.has(await element.role()) ? await element.node.children() : [];
  return first !== undefined && publicRole(await first.role()).startsWith("menu");
}

/**
 * A submenu opens after 225 ms under the pointer, and a click that comes sooner can leave it shut. While one menu of a bar
 * is open, another opens at once, and a press that comes before it is drawn closes both.
 */
export async function menuHoverMs({ node, space, parent }: Element): Promise<number> {
  if ((await node.role()) !== atspiRole.menu) return 0;
  if (space.popup) return 260;
  return (await parent?.node.selectedChild()) ? 60 : 0;
}
