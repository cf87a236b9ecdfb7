// On Wayland, the SCREEN extents of a menu's items follow wherever the compositor has put it. But they count from the menu
// bar, or from whatever else opened the first menu, and each is off by the menu's shadow and the paddings of those before.
import type { Node } from "../../accessibility/node.js";
import { atspiRole, publicRole } from "../../accessibility/roles.js";
import { bottom, boundingBox, centre } from "../../geometry/rect.js";
import { mapPoint, type Point, type Rect } from "../../geometry/spaces.js";
import { believedMargin } from "../../targeting/placement/find-popup.js";
import { type Space, unproved } from "../../targeting/placement/space.js";
import type { Toolkit } from "../../targeting/tree/element.js";

const maxPadding = 12;

/** A place is proved when the menu then meets its opener as GTK asks for: below a bar's item, or level with a menu's. */
export const placeByOpener: Toolkit["placeByOpener"] = async (popup, believed, spaceAround) => {
  const opener = await popup[0]?.parent();
  if (popup[0] && opener && publicRole(await opener.role()) === "combobox")
    return overDropDown(popup[0], opener, believed);
  if (opener && publicRole(await opener.role()) === "button") return belowButton(popup, opener, believed);
  const holder = opener && (await opener.role()) === atspiRole.menu && (await opener.parent());
  if (!opener || !holder) return null;
  const [inBuffer, onScreen, from] = await Promise.all([
    around(popup, "window"),
    around(popup, "screen"),
    opener.extents("screen"),
  ]);
  if (!inBuffer || !onScreen || !from) return null;
  // The default theme's shadow falls downwards by one.
  const shadow = { x: inBuffer.x, y: Math.max(0, inBuffer.x - 1) };
  const padding = Math.min(Math.max(inBuffer.y - shadow.y, 0), maxPadding);

  const bar = publicRole(await holder.role()) === "menubar" && (await holder.extents("screen"));
  if (bar) {
    const shift = { x: bar.x - shadow.x, y: bar.y - shadow.y };
    const meets = onScreen.y + shift.y - padding === bottom(from) || bottom(onScreen) + shift.y + padding === from.y;
    return shifted(believed, believed, shift, meets);
  }
  const outer = await spaceAround(opener);
  return outer && shifted(believed, outer, { x: 0, y: padding }, Math.abs(onScreen.y + padding - from.y) <= 1);
};

/** A drop-down's menu has its chosen row over the drop-down, unless the screen's edge is in the way. So this is only where to look first. */
async function overDropDown(menu: Node, dropDown: Node, believed: Space): Promise<Space | null> {
  const chosen = (await dropDown.selectedChild()) ?? (await menu.childAt(0));
  const [row, face] = await Promise.all([chosen?.extents("screen"), dropDown.extents("screen")]);
  if (!row || !face) return null;
  const by = { x: face.x - row.x, y: Math.round(centre(face).y - centre(row).y) };
  return { ...shifted(believed, believed, by, true), margin: believedMargin };
}

/** A button's menu hangs below it, or above where there is no room. This too is only where to look first. */
async function belowButton(popup: Node[], button: Node, believed: Space): Promise<Space | null> {
  const [menu, face] = await Promise.all([around(popup, "screen"), button.extents("screen")]);
  if (!menu || !face) return null;
  const lowest = mapPoint(believed.transform, { x: face.x, y: bottom(face) + menu.height }).y;
  const fitsBelow = lowest <= bottom(believed.surface.content) || menu.height > face.y;
  const by = { x: face.x - menu.x, y: fitsBelow ? bottom(face) - menu.y : face.y - bottom(menu) };
  return { ...shifted(believed, believed, by, true), margin: believedMargin };
}

function shifted(
  own: Space,
  { transform, margin, mayBeLookAlike }: Space,
  by: Point<"toolkit">,
  isProved: boolean,
): Space {
  const space = { ...own, margin, mayBeLookAlike, transform: { ...transform, origin: mapPoint(transform, by) } };
  return isProved ? space : unproved(space);
}

async function around(nodes: Node[], relativeTo: "window" | "screen"): Promise<Rect<"toolkit"> | null> {
  const boxes = (await Promise.all(nodes.map((node) => node.extents(relativeTo)))).filter((box) => box !== null);
  return boxes.length > 0 ? boundingBox(boxes) : null;
}
