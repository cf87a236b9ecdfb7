import { focusedNodes, noteFocus } from "../accessibility/focus-hints.js";
import type { Surface } from "../desktops/desktop.js";
import { bind, type Frame } from "./bind.js";
import { descendTo } from "./locate.js";
import { placePopups } from "./place-popup.js";
import { place } from "./place.js";
import type { Placed } from "./placed.js";
import type { Sight } from "./sight.js";
import { walk } from "./walk.js";

/** The window that gets the keys. Null when none does, or when the desktop's own interface holds them. */
export function focusedWindow(sight: Sight): Surface | null {
  const surface = sight.scene.surfaces.find(({ focused }) => focused);
  return surface && sight.scene.grab === null ? sight.windowOf(surface) : null;
}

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

  const { nodes } = await walk(root);
  const states = await Promise.all(nodes.map(({ node }) => node.states()));
  const element = nodes.findLast((placed, index) => placed !== root && states[index]?.has("focused")) ?? null;
  if (element) noteFocus(element.node);
  return { frame, element };
}
