import type { Application } from "../../accessibility/application.js";
import { Node } from "../../accessibility/node.js";
import { rootPath } from "../../accessibility/peer.js";
import { type AppTopLevels, hintedPopups } from "../../accessibility/popups.js";
import { publicRole } from "../../accessibility/roles.js";

/** Qt's popups hang nowhere in its tree, and are known only by their events. */
export async function openQtPopups(app: Application, tops: AppTopLevels): Promise<Node[][]> {
  return (await hintedPopups(app, [], (node) => isQtPopup(node, tops), false)).map((node) => [node]);
}

/** A menu, or a widget that names the app as its parent but is not among the app's children. */
async function isQtPopup(node: Node, { frames }: AppTopLevels): Promise<boolean> {
  const [number, parent] = await Promise.all([node.role(), node.parent()]);
  const role = publicRole(number);
  if (role === "menu") return true;
  if (parent?.path !== rootPath || frames.some(({ id }) => id === node.id)) return false;
  return !["tooltip", "window", "dialog", "alert"].includes(role);
}
