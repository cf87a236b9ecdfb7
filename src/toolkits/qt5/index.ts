import type { Application } from "../../accessibility/application.js";
import { focusedNodes } from "../../accessibility/focus-hints.js";
import type { Node } from "../../accessibility/node.js";
import { publicRole } from "../../accessibility/roles.js";
import { mapAsync } from "../../base/async.js";
import type { Toolkit } from "../../targeting/tree/element.js";
import { qtBase } from "../qt/base.js";

/** Qt 5 gives no class names, so Widgets and Quick cannot be told apart, and every click goes raw. Measured on Qt 5.15. */
export const qt5: Toolkit = {
  ...qtBase,
  name: "qt5",
  claimsApp: ({ toolkit, major }) => toolkit === "qt" && major < 6,

  openPopups: async (app, tops) => [...(await qtBase.openPopups(app, tops)), ...(await openDropDowns(app))],
  // The rows of a closed drop-down keep their boxes, and say that they show.
  placeChildren: async (parent, nodes) =>
    !parent.box && (await parent.parent?.role()) === "combobox" ? [] : qtBase.placeChildren(parent, nodes),
  // It calls any box with a border a frame.
  async role(element) {
    const role = await qtBase.role(element);
    return role === "window" && element.parent && element.space.popup !== element.node ? "group" : role;
  },
};

/** A drop-down does not say that it has opened, but its list gets a size and takes the focus. */
async function openDropDowns({ peer }: Application): Promise<Node[][]> {
  const lists = await mapAsync(await focusedNodes(peer), async (node) => {
    const list = publicRole(await node.role()) === "listitem" ? await node.parent() : node;
    const holder = list && publicRole(await list.role()) === "list" && (await hasSize(list)) && (await list.parent());
    return list && holder && publicRole(await holder.role()) === "combobox" ? [[list]] : [];
  });
  return lists.flat().slice(0, 1);
}

async function hasSize(node: Node): Promise<boolean> {
  return ((await node.extents("screen"))?.height ?? 0) > 0;
}
