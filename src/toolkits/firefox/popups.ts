import { Node } from "../../accessibility/node.js";
import { publicRole } from "../../accessibility/roles.js";
import { encloses } from "../../geometry/rect.js";
import { mapRect } from "../../geometry/spaces.js";
import { innerBoxes } from "../../targeting/placement/inner-boxes.js";
import { unproved } from "../../targeting/placement/space.js";
import type { Toolkit } from "../../targeting/tree/element.js";

/** A tab's preview and the hint that confirms a bookmark are panels too, but go by themselves and take no click. */
export async function isFirefoxPopup(node: Node): Promise<boolean> {
  const states = await node.states();
  if (!states.has("showing")) return false;
  const [role, { tag, id }] = await Promise.all([node.role(), node.attributes()]);
  if (publicRole(role) === "tooltip" || id === "confirmation-hint") return false;
  return states.has("expanded") || tag === "panel" || tag === "menupopup";
}

/** No compositor moves a popup that lies within its window. Its outline may be broken by a second popup that lies over it. */
export const placeByOpener: Toolkit["placeByOpener"] = async ([popup], believed) => {
  const { coordinates } = believed;
  // The outermost node of a drop-down's list has no box of its own.
  const extents = popup && ((await popup.extents(coordinates)) ?? (await innerBoxes(popup, coordinates))[0]);
  return extents && encloses(believed.surface.content, mapRect(believed.transform, extents))
    ? unproved(believed)
    : null;
};
