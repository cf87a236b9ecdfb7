// On Wayland, the SCREEN extents of a menu's items follow wherever the compositor has put it. But they count from the menu
// bar, or from whatever else opened the first menu, and each is off by the menu's shadow and the paddings of those before.
import type { Node } from "../../accessibility/node.js";
import { atspiRole, publicRole } from "../../accessibility/roles.js";
import { bottom, boundingBox } from "../../geometry/rect.js";
import { mapPoint, type Point, type Rect } from "../../geometry/spaces.js";
import { type Space, unproved } from "../../targeting/placement/space.js";
import type { Toolkit } from "../../targeting/tree/element.js";

const maxPadding = 12;

/** A place is proved when the menu then meets its opener as GTK asks for: below a bar's item, or level with a menu's. */
export const placeByOpener: Toolkit["placeByOpener"] = async (popup, believed, spaceAround) => {
  const opener = await popup[0]?.parent();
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
