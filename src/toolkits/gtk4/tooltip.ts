import type { Node } from "../../accessibility/node.js";
import { publicRole } from "../../accessibility/roles.js";
import type { Element, Toolkit } from "../../targeting/tree/element.js";

async function onlyChildOfGroup(node: Node | undefined): Promise<Node | undefined> {
  const isGroup = node && publicRole(await node.role()) === "group";
  return isGroup && (await node.childCount()) === 1 ? (await node.children())[0] : undefined;
}

/** A tooltip has no role, and says that it is in its window's corner. It comes after the content: two bare boxes around a label. */
export async function isTooltip({ parent, extents, node }: Element): Promise<boolean> {
  if (!parent || parent.parent || !extents || extents.x > 0 || extents.y > 0) return false;
  const siblings = await parent.node.children();
  if (siblings.length < 2 || siblings.at(-1)?.id !== node.id) return false;
  const inner = await onlyChildOfGroup(await onlyChildOfGroup(node));
  return inner !== undefined && publicRole(await inner.role()) === "label";
}

/** Its label may never have been read. */
export const wasTooltip: Toolkit["wasTooltip"] = (roles) => /^group,group(,label)?$/.test(roles.join());

/** Where in its window a tooltip is drawn, nothing tells. */
export async function doubtingTooltip(child: Element): Promise<Element> {
  const { parent, node, space, extents, frame } = child;
  if (!parent || !(await isTooltip(child))) return child;
  const { width, height } = frame.window.content;
  return parent.child(node, { ...space, margin: Math.max(width, height) }, extents);
}
