import type { Node } from "../../accessibility/node.js";
import { filterAsync, mapAsync } from "../../base/async.js";
import { Memo } from "../../base/memo.js";
import { limits } from "../../contract/limits.js";
import type { Element, Frame } from "../tree/element.js";
import { isWide } from "./children-in-view.js";
import { placeChildren } from "./place-children.js";
import { placePopups } from "./place-popup.js";
import { place } from "./place.js";

const topsOfWindows = new Memo<string, Promise<Element[]>>();

/** Places a node in the first of these frames that holds it. */
export async function locateIn(frames: readonly Frame[], node: Node): Promise<Element | null> {
  return (await Promise.all(frames.map((frame) => locate(frame, node)))).find(Boolean) ?? null;
}

/** Places one node by way of its ancestors, without reading the rest of the window. Null if it is not in this frame. */
export async function locate(frame: Frame, target: Node): Promise<Element | null> {
  const tops = await topsOfWindows.get(frame.cache, frame.window.id, async () => {
    const root = await place(frame);
    const popups = await placePopups(root);
    // The items of a menu may name the item that opened it as their parent.
    const menus = await filterAsync(popups, async (popup) => (await popup.role()) === "menu");
    return [...popups, ...(await mapAsync(menus, (menu) => menu.children())).flat(), root];
  });
  return descendTo(tops, target);
}

/** Places a node from whichever of `tops` is its nearest ancestor. */
export async function descendTo(tops: Element[], target: Node): Promise<Element | null> {
  const below: Node[] = [];
  for (let node: Node | null = target; node && below.length < limits.treeDepth; node = await node.parent()) {
    const { id } = node;
    let element = tops.find((top) => top.node.id === id);
    if (element) {
      // While a dialog is modal, a page may list it in the place of what holds it.
      for (const next of below) element = (await childOf(element, next)) ?? element;
      return element.node.id === target.id ? element : null;
    }
    below.unshift(node);
  }
  return null;
}

async function childOf(parent: Element, node: Node): Promise<Element | undefined> {
  const tooMany = (await isWide(parent)) || (await parent.unlisted());
  const children = await (tooMany ? placeChildren(parent, [node]) : parent.children());
  const isIt = (child: Element): boolean => child.node.id === node.id;
  if (tooMany || children.some(isIt)) return children.find(isIt);
  // What a page of a stack holds names the stack as its parent.
  const pages = await filterAsync(children, async (child) => (await child.node.childCount()) === 1);
  return (await mapAsync(pages, (page) => page.children())).flat().find(isIt);
}
