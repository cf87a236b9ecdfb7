import { Node } from "../../accessibility/node.js";
import { hintedPopups } from "../../accessibility/popups.js";
import { area } from "../../geometry/rect.js";
import type { Toolkit } from "../../targeting/tree/element.js";

export const gtk4Popups = {
  // A popover can open and announce only its focused item, so the search climbs from each hint.
  openPopups: async (app, { frames }) => (await hintedPopups(app, frames, isGtk4Popup, true)).map((node) => [node]),
  // There are no screen coordinates, on any desktop.
  popupsUseScreenCoordinates: false,
  tellsPopupPlace: false,
  popupStaysPut: async () => false,
  // A popover shows before it is laid out. Its child is then only padding, which any small square would match. Below
  // its first child, drift sets in.
  popupBoxes: (boxes) => (boxes[0] && area(boxes[0]) > 0 ? boxes.slice(0, 2) : []),
  // In libadwaita's dark style the border has the colour of the shadow.
  otherPopupOutline: { index: 1, x: -1, y: -1 },
} satisfies Partial<Toolkit>;

/** A closed popover can go on saying that it shows, but its parent no longer lists it. */
async function isGtk4Popup(node: Node): Promise<boolean> {
  if (!(await node.inPopupLayer())) return false;
  const siblings = await (await node.parent())?.children();
  return siblings?.some(({ id }) => id === node.id) ?? false;
}
