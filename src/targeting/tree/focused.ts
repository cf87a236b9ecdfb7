import { focusedNodes, noteFocus } from "../../accessibility/focus-hints.js";
import { mapAsync } from "../../base/async.js";
import type { Surface } from "../../desktops/desktop.js";
import { bind } from "../binding/bind.js";
import { descendTo } from "../placement/locate.js";
import { placePopups } from "../placement/place-popup.js";
import { place } from "../placement/place.js";
import type { SceneCache } from "../scene-cache.js";
import type { Element, Frame } from "./element.js";
import { Walk } from "./walk.js";

/** The control that has the focus within a window, and its frame. Only with `search` is the whole tree read for it. */
export async function focusIn(
  cache: SceneCache,
  window: Surface,
  search: boolean,
): Promise<{ frame: Frame | null; element: Element | null }> {
  const frame = await bind(cache, window);
  if (typeof frame === "string") return { frame: null, element: null };
  const root = await place(frame);
  const tops = [...(await placePopups(root)), root];
  for (const node of await focusedNodes(frame.node.peer)) {
    const element = await descendTo(tops, node);
    if (element && element !== root) return { frame, element: (await editorOf(element)) ?? element };
  }
  if (!search) return { frame, element: null };

  const element = await lastFocused(root);
  if (element === null || element === root) return { frame, element: null };
  noteFocus(element.node);
  return { frame, element };
}

/** In a very long page, what is in view is tried first. */
async function lastFocused(top: Element): Promise<Element | null> {
  const walk = await Walk.of(top, undefined, "whole unless long");
  if (!walk.stopped) return lastFocusedIn(walk);
  return (await lastFocusedIn(await Walk.of(top, undefined, "glance"))) ?? lastFocusedIn(await Walk.of(top));
}

async function lastFocusedIn({ nodes }: Walk): Promise<Element | null> {
  const states = await mapAsync(nodes, ({ node }) => node.states());
  return nodes.findLast((_, index) => states[index]?.has("focused")) ?? null;
}

/** A spreadsheet keeps the focus while a cell is edited. The editor stands beside it, and sends no event. */
async function editorOf(sheet: Element): Promise<Element | null> {
  if (!sheet.parent || (await sheet.role()) !== "table" || !(await sheet.node.states()).has("editable")) return null;
  const beside = (await sheet.parent.children()).filter(({ node }) => node.id !== sheet.node.id);
  return (await Promise.all(beside.map(lastFocused))).find((editor) => editor !== null) ?? null;
}

/** A compound control, such as a drop-down or a spin button, hands the focus to a part of itself. */
export async function hasFocus({ node }: Pick<Element, "node">): Promise<boolean> {
  const parts = (await node.childCount()) <= 4 ? await node.children() : [];
  return (await Promise.all([node, ...parts].map((each) => each.states()))).some((states) => states.has("focused"));
}
