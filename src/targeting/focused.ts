import { focusedNodes, noteFocus } from "../accessibility/focus-hints.js";
import type { Surface } from "../desktops/desktop.js";
import { bind, type Frame } from "./bind.js";
import { descendTo } from "./locate.js";
import { placePopups } from "./place-popup.js";
import { place } from "./place.js";
import type { Placed } from "./placed.js";
import type { Sight } from "./sight.js";
import { Walk } from "./walk.js";

/** The control that has the focus within a window, and its frame. Only with `search` is the whole tree read for it. */
export async function focusIn(
  sight: Sight,
  window: Surface,
  search: boolean,
): Promise<{ frame: Frame | null; element: Placed | null }> {
  const frame = await bind(sight, window);
  if (typeof frame === "string") return { frame: null, element: null };
  const root = await place(frame);
  const tops = [...(await placePopups(root)), root];
  for (const node of await focusedNodes(frame.node.peer)) {
    const element = await descendTo(tops, node);
    if (element && element !== root) return { frame, element };
  }
  if (!search) return { frame, element: null };

  const { nodes } = await Walk.of(root);
  const states = await Promise.all(nodes.map(({ node }) => node.states()));
  const element = nodes.findLast((placed, index) => placed !== root && states[index]?.has("focused")) ?? null;
  if (element) noteFocus(element.node);
  return { frame, element };
}

/** A compound control, such as a drop-down or a spin button, hands the focus to a part of itself. */
export async function hasFocus({ node }: Pick<Placed, "node">): Promise<boolean> {
  const parts = (await node.childCount()) <= 4 ? await node.children() : [];
  return (await Promise.all([node, ...parts].map((each) => each.states()))).some((states) => states.has("focused"));
}
