import { focusedNodes } from "../../accessibility/focus-hints.js";
import type { Node } from "../../accessibility/node.js";
import { isShowing } from "../../accessibility/popups.js";
import { atspiRole, publicRole } from "../../accessibility/roles.js";
import { filterAsync } from "../../base/async.js";
import type { Toolkit } from "../../targeting/tree/element.js";

/** A menu bar lies in the layered pane of the root pane, and a popup one level further down. */
const levels = 4;

/**
 * A popup that fits in its window is drawn in it, and any other gets a window that the tree may lack. So a menu is found
 * by its opener, and a drop-down's list by the focus.
 */
export const openSwingPopups: Toolkit["openPopups"] = async (app, { frames, others }) => {
  const [near, focused] = await Promise.all([holdersBelow([...frames, ...others], levels), focusedNodes(app.peer)]);
  const dropDowns = await filterAsync(focused, async (node) => (await node.states()).has("expanded"));
  const lists = await holdersBelow(dropDowns, 1);
  const holders = [...new Map([...near, ...lists].map((node) => [node.id, node])).values()];
  const popups = await Promise.all(
    holders.map(async (holder) => {
      const [first] = await holder.children();
      // The items of a menu that has an opener are listed below that.
      if (!first || (await (await first.parent())?.role()) === atspiRole.menu) return [];
      return [
        ...((await holder.role()) === atspiRole.popupMenu ? [[holder]] : []),
        ...(await openBelow(await holder.children())),
      ];
    }),
  );
  return popups.flat();
};

/** The menu bars and popup menus that show. */
async function holdersBelow(nodes: readonly Node[], depth: number): Promise<Node[]> {
  const children = (await Promise.all(nodes.map((node) => node.children()))).flat();
  const shown = await filterAsync(children, isShowing);
  const holders = await filterAsync(shown, async (node) => {
    const role = await node.role();
    return role === atspiRole.popupMenu || publicRole(role) === "menubar";
  });
  const rest =
    depth > 1
      ? await filterAsync(
          shown,
          async (node) => !holders.includes(node) && !(await node.states()).has("managesDescendants"),
        )
      : [];
  return rest.length > 0 ? [...holders, ...(await holdersBelow(rest, depth - 1))] : holders;
}

/** The items of the open menu among `items`, then those of its open submenu, and so on. */
async function openBelow(items: Node[]): Promise<Node[][]> {
  const [opener] = await filterAsync(
    items,
    async (item) => (await item.role()) === atspiRole.menu && (await item.states()).has("selected"),
  );
  const shown = await filterAsync((await opener?.children()) ?? [], isShowing);
  return shown.length > 0 ? [shown, ...(await openBelow(shown))] : [];
}
