import { mutexPerPeer } from "../../accessibility/mutex.js";
import { contains, grow } from "../../geometry/rect.js";
import { invert, mapPoint, type Point } from "../../geometry/spaces.js";
import { childrenInView } from "../../targeting/placement/children-in-view.js";
import type { Element, Toolkit } from "../../targeting/tree/element.js";
import { askChromium } from "./hit-test.js";
import { notePath } from "./path-to-page.js";

/** How far from a check box its label is taken to reach, in layout units. */
const labelWidth = 400;
const labelMargin = 20;

/** How far inside a control's left edge its rim is, in toolkit units. */
const rimInset = 3;

/** One question at a time for each browser, since it keeps a single last answer. */
const oneAtATime = mutexPerPeer();

export const askPage: Toolkit["askPage"] = (document, point, byBoxes) => {
  const { node, space, frame } = document;
  notePath(document);
  const at = mapPoint(invert(space.transform), point);
  const rim = byBoxes.then((control) => {
    const box = control?.extents;
    return box ? { x: box.x + rimInset, y: box.y + box.height / 2 } : null;
  });
  return oneAtATime(node.peer, () => askChromium(node, at, rim, frame.cache.services.progress));
};

/**
 * Chromium falls back on a guess from the boxes when the page is silent, or names a node whose box is elsewhere. It does
 * that for a check box's label, which has no node of its own. So where something later may cover a control, its word is not enough.
 */
export async function mayBeGuess(control: Element, contested: boolean, point: Point<"layout">): Promise<boolean> {
  if (contested && (await control.node.childCount()) === 0) return true;
  const later = await Promise.all(
    control.lineage.map(async (element) => {
      const siblings = element.parent?.space.document ? await childrenInView(element.parent) : [];
      return siblings.slice(siblings.indexOf(element) + 1);
    }),
  );
  const near = later
    .flat()
    .filter(({ box }) => box && contains(grow({ ...box, width: labelWidth }, labelMargin), point));
  const roles = await Promise.all(near.map((element) => element.role()));
  return roles.includes("checkbox") || roles.includes("radio");
}
