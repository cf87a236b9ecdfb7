import { Node } from "../../accessibility/node.js";
import { publicRole } from "../../accessibility/roles.js";

/** A tab's preview is a panel too, but goes with the hover and takes no click. */
export async function isFirefoxPopup(node: Node): Promise<boolean> {
  const states = await node.states();
  if (!states.has("showing")) return false;
  const [role, { tag }] = await Promise.all([node.role(), node.attributes()]);
  return publicRole(role) !== "tooltip" && (states.has("expanded") || tag === "panel" || tag === "menupopup");
}
