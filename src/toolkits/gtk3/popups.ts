import type { Application } from "../../accessibility/application.js";
import { Node } from "../../accessibility/node.js";
import { type AppTopLevels, hintedPopups, isShowing } from "../../accessibility/popups.js";
import { atspiRole, publicRole } from "../../accessibility/roles.js";
import { filterAsync, mapAsync } from "../../base/async.js";

/** A menu bar's menu has several outermost nodes. */
export async function openGtk3Popups(app: Application, { frames, others }: AppTopLevels): Promise<Node[][]> {
  const own = await gtk3Menus(others);
  const hinted = await hintedPopups(app, frames, isGtk3Popup, false);
  return byWindow([...own, ...hinted, ...(await mapAsync(hinted, menuAround)).flat()]);
}

/** Of a menu that belongs to a widget, only the item that gets the focus may say anything. A menu's own opener is not around it. */
async function menuAround(item: Node): Promise<Node[]> {
  const menu = await item.parent();
  if (!menu || (await menu.role()) !== atspiRole.menu || !(await isShowing(menu))) return [];
  const holder = await menu.parent();
  return holder && publicRole(await holder.role()).startsWith("menu") ? [] : [menu];
}

/** A menu's own window holds nothing else, so the menu stands for it. */
async function gtk3Menus(others: readonly Node[]): Promise<Node[]> {
  const windows = await filterAsync(others, isShowing);
  return (await Promise.all(windows.map((window) => window.children()))).flat();
}

/** GTK 3 reports a menu and each of its items. Those that count WINDOW from the same place are in one popup. */
async function byWindow(nodes: Node[]): Promise<Node[][]> {
  const windows = new Map<string, Map<string, Node>>();
  await Promise.all(nodes.flatMap((node) => [node.extents("screen"), node.extents("window"), node.children()]));
  for (const node of nodes) {
    const [onScreen, inWindow] = [await node.extents("screen"), await node.extents("window")];
    const origin = onScreen && inWindow ? `${onScreen.x - inWindow.x},${onScreen.y - inWindow.y}` : node.id;
    windows.set(origin, (windows.get(origin) ?? new Map<string, Node>()).set(node.id, node));
  }
  const outermost = [...windows.values()].map(async (members) => {
    const children = await Promise.all([...members.values()].map((node) => node.children()));
    const inner = new Set(children.flat().map(({ id }) => id));
    return [...members.values()].filter(({ id }) => !inner.has(id));
  });
  return Promise.all(outermost);
}

/** Menus and their items are in the popup layer, as a menu bar's items also claim to be. A popover is a panel that is modal. */
async function isGtk3Popup(node: Node): Promise<boolean> {
  const role = publicRole(await node.role());
  if (role.startsWith("menu")) {
    const parent = await node.parent();
    const inBar = role === "menubar" || (parent !== null && publicRole(await parent.role()) === "menubar");
    return !inBar && node.inPopupLayer();
  }
  return role === "group" && (await node.states()).has("modal");
}
