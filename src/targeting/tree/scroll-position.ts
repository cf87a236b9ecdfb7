import type { ScrollPosition } from "../../contract/results/elements.js";
import { bottom, boundingBox, right } from "../../geometry/rect.js";
import { childrenInView } from "../placement/children-in-view.js";
import type { Element } from "./element.js";
import { isAnonymous } from "./naming.js";

/** Content that stands out of its view by less than this does not scroll. */
const minTravel = 4;
/** How far below a page's root its content is looked for: a body is often no taller than the view. */
const levels = 3;

/** Only the very ends are 0 and 100. */
function percent(before: number, after: number): number {
  const share = Math.round((100 * before) / (before + after));
  return Math.min(Math.max(share, before >= minTravel ? 1 : 0), after >= minTravel ? 99 : 100);
}

/** How far a scroll bar, a page or a part of one has been scrolled; null if it has nowhere to go. */
export async function scrollOf(element: Element): Promise<ScrollPosition | null> {
  const { box, node, space } = element;
  const role = await element.role();
  if (!box) return null;
  if (role === "scrollbar") {
    const travel = await travelOf(element);
    return travel && { [travel.axis]: percent(travel.done, Math.max(0, travel.length - travel.done)) };
  }

  if (!space.document || !(role === "document" || isAnonymous(role))) return null;
  const content = boundingBox([box, ...(await boxesBelow(element, role === "document" ? levels : 1))]);
  const along = (axis: "x" | "y", before: number, after: number): ScrollPosition =>
    before + after >= minTravel ? { [axis]: percent(before, after) } : {};
  const position = {
    ...along("x", box.x - content.x, right(content) - right(box)),
    ...along("y", box.y - content.y, bottom(content) - bottom(box)),
  };
  if (Object.keys(position).length === 0) return null;
  // Content may simply overflow. What scrolls can take the keyboard focus, or has actions for it.
  const [states, actions] = await Promise.all([node.states(), node.actions()]);
  const scrolls = role === "document" || states.has("focusable") || actions.some((name) => /^scroll[A-Z]/.test(name));
  return scrolls ? position : null;
}

/** How far a scroll bar can go, and has gone, in its own units. Null for anything else, and if it has nowhere to go. */
export async function travelOf(bar: Element): Promise<{ axis: "x" | "y"; length: number; done: number } | null> {
  const { box, node, toolkit } = bar;
  const range = box && (await bar.role()) === "scrollbar" && (await node.range());
  if (!range) return null;
  const axis = box.width > box.height ? "x" : "y";
  const length = range.max - (await toolkit.scrollBarOverrun(bar, axis)) - range.min;
  return length > 0 ? { axis, length, done: range.value - range.min } : null;
}

async function boxesBelow(element: Element, depth: number): Promise<NonNullable<Element["box"]>[]> {
  const children = await childrenInView(element);
  const only = children.length === 1 && depth > 1 ? children[0] : null;
  const descends = only && !(await only.node.states()).has("focusable");
  return [...children.flatMap(({ box }) => box ?? []), ...(descends ? await boxesBelow(only, depth - 1) : [])];
}
