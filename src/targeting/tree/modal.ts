import { filterAsync } from "../../base/async.js";
import type { Surface } from "../../desktops/desktop.js";
import { area, intersect } from "../../geometry/rect.js";
import type { Element, Frame } from "./element.js";

/** The dialog that may block a window. An action would fire behind it, and the controls' states do not show it. */
export async function modalOver(frame: Frame): Promise<Surface | null> {
  const { cache, window, family } = frame;
  const ownLevel = (await frame.appToolkit.isModalWindow(frame.node)) ? cache.windows.indexOf(window) : Infinity;
  for (const [level, other] of cache.windows.entries()) {
    if (other === window) continue;
    if (other.parent === window.id && other.modal === true) return other;
    // On X11 every dialog says whether it is modal.
    if (other.protocol === "x11" && other.modal === false) continue;
    const paired = family.get(other);
    // Of two modal dialogs, the upper one blocks the lower.
    if (paired && paired !== "tie" && level < ownLevel && (await paired.appToolkit.isModalWindow(paired.node)))
      return other;
  }
  return null;
}

/** The topmost modal dialog that is drawn inside its window, as a page's is. */
export async function modalAmong(nodes: readonly Element[]): Promise<Element | null> {
  const modal = await filterAsync(nodes, async (element) => {
    const role = await element.role();
    if (!element.parent || element.space.popup || (role !== "dialog" && role !== "alert")) return false;
    return (await element.node.states()).has("showing") && element.toolkit.isModalDialog(element);
  });
  return modal.at(-1) ?? null;
}

/** Whether it covers nearly all of its page or window, as the shade behind a dialog does. */
export function fillsItsView({ box, lineage, space }: Element): boolean {
  const view = lineage.findLast((each) => each.space.document === space.document)?.box;
  return Boolean(box && view && area(intersect(box, view) ?? { width: 0, height: 0 }) >= 0.8 * area(view));
}

/** Whether a modal dialog keeps input from a node. One in a page leaves the browser's own interface free. */
export function blocks(modal: Element | null, element: Element): boolean {
  if (!modal || element.space.popup || element.within(modal.node)) return false;
  const page = modal.space.document;
  return !page || element.within(page);
}
