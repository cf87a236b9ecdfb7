import type { Application } from "../../accessibility/application.js";
import { Node } from "../../accessibility/node.js";
import { hintedPopups } from "../../accessibility/popups.js";

/**
 * A page's popovers and open drop-downs, which a real click beside them closes and an action does not. They are placed
 * with their page.
 */
export function openWebPopovers(app: Application): Promise<Node[]> {
  return hintedPopups(app, [], isWebPopup, false);
}

async function isWebPopup(node: Node): Promise<boolean> {
  const { ispopup, tag } = await node.attributes();
  return tag === "select" ? (await node.states()).has("expanded") : ispopup === "auto" || ispopup === "hint";
}
