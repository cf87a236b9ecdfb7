import { intersect } from "../../geometry/rect.js";
import type { Rect } from "../../geometry/spaces.js";
import type { Element } from "./element.js";

/** The part of its box that its own window shows, whatever lies over that window, and wherever it is. */
export async function boxInWindow(element: Element): Promise<Rect<"layout"> | null> {
  const shown = await element.shownBox();
  const window = element.space.popup ? null : element.lineage.at(-1)?.box;
  return shown && window ? intersect(shown, window) : shown;
}

/** Whether it is closed or scrolled away. A window that is minimised may say so of everything, and is not believed. */
export async function isOutOfView(element: Element): Promise<boolean> {
  const [own, root] = await Promise.all([element.node.states(), element.lineage.at(-1)?.node.states()]);
  if (own.has("visible") && !own.has("showing") && root?.has("showing")) return true;
  return element.box !== null && (await boxInWindow(element)) === null;
}
