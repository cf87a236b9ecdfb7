import { atspiRole, publicRole } from "../../accessibility/roles.js";
import type { Role } from "../../contract/roles.js";
import type { Element, Toolkit } from "../../targeting/tree/element.js";
import { generic } from "../generic/index.js";
import { outerExtents, placeSwingChildren } from "./geometry.js";
import { openSwingPopups } from "./popups.js";

/** What the renderers of these draw is a label to Swing. */
const rowsIn: Partial<Record<Role, Role>> = { table: "cell", list: "listitem", tree: "treeitem", treeitem: "treeitem" };

/** Swing, through the Java ATK wrapper. No action was measured, so every click goes raw. Measured on OpenJDK 21. */
export const swing: Toolkit = {
  ...generic,
  name: "swing",
  claimsApp: ({ toolkit }) => toolkit === "j2se-access-bridge",
  openPopups: openSwingPopups,

  role,
  // The items of a closed menu say that they are visible.
  visibleMeansShown: false,
  isRowOutOfView: async (element) => (await element.role()) === rowsIn[(await element.parent?.role()) ?? "generic"],
  namesDropDownByValue: true,
  chosenOption: ({ node }) => node.name(),
  opensMenu: async ({ node }) => (await node.role()) === atspiRole.menu,

  // WINDOW counts from outside the window manager's frame, and a dialog's own from its owner.
  coordinates: "screen",
  outerExtents,
  placeChildren: placeSwingChildren,
  panelsClip: true,
  textBox: async () => null,
  // A tab has its page for a child, and a tree's row the rows below it.
  reachesBeyondBox: async (element) => ["tab", "treeitem"].includes(await element.role()),
  announcesTexts: false,
  // A panel takes clicks only if something listens to it, and layouts stack empty ones.
  emptyViewsPassClicks: true,
  textLength: (text) => text.length,
};

async function role({ node, parent }: Element): Promise<Role> {
  const number = await node.role();
  // What opens is a popup menu. A menu is the item that opens it.
  if (number === atspiRole.menu) return "menuitem";
  const own = publicRole(number);
  return (own === "label" && parent && rowsIn[await parent.role()]) || own;
}
