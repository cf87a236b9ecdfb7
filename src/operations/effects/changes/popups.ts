import type { Node } from "../../../accessibility/node.js";
import { popupsBeforeSending, popupsIn } from "../../../targeting/binding/popups.js";
import type { Frame } from "../../../targeting/tree/element.js";

/**
 * The outermost nodes of the popups that have opened and closed, since not every toolkit announces them. Nothing is known
 * where the act did not look at the app's popups before it was sent.
 */
export async function popupChanges(frame: Frame): Promise<{ opened: Node[]; closed: Node[] }> {
  const before = popupsBeforeSending(frame);
  if (!before) return { opened: [], closed: [] };
  const now = await popupsIn(frame);
  const only = (a: Node[][], b: Node[][]): Node[] => {
    const ids = new Set(b.flat().map(({ id }) => id));
    return a.filter((popup) => !popup.some(({ id }) => ids.has(id))).flat();
  };
  return { opened: only(now, before), closed: only(before, now) };
}
