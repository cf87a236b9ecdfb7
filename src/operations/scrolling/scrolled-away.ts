import { extentOf } from "../../desktops/scene.js";
import { bottom, centre } from "../../geometry/rect.js";
import type { Rect } from "../../geometry/spaces.js";
import { exposure } from "../../targeting/placement/visibility.js";
import { type Aim, aimAtPoint } from "../../targeting/routing/aim.js";
import type { Element } from "../../targeting/tree/element.js";
import { scrollOf } from "../../targeting/tree/scroll-position.js";

/** A header or footer that stays while its page scrolls is taken to cover no more than this share of the view. */
const barShare = 0.4;

/** Whether scrolling is all that may keep a click from a named element. */
export async function isScrolledAway(aim: Aim): Promise<boolean> {
  const { element, point } = aim;
  if (point || !element?.frame.window.visible || element.frame.cache.scene.placeless || isBlocked(aim)) return false;
  if (!element.box) return (await element.toolkit.scrolledAwayBy(element)) !== null;
  const { visibility } = await exposure(element, extentOf(element.frame.cache.scene));
  return visibility === "offscreen" || (await barOver(aim)) !== null;
}

const isBlocked = ({ doubts }: Aim): boolean =>
  doubts.some((doubt) => ["modal_dialog", "popup_open", "overlap"].includes(doubt));

/** The edge of a view at which something of the page lies over the element, if the view can scroll it away from there. */
export async function barOver(aim: Aim): Promise<{ view: Element; edge: "top" | "bottom" } | null> {
  const { element, point } = aim;
  if (point || !element?.box || !element.space.document || isBlocked(aim)) return null;
  if (element.frame.cache.scene.placeless) return null;
  const { part, cover } = await exposure(element, extentOf(element.frame.cache.scene));
  if (!part || cover) return null;
  const { y } = centre(part);
  const over = (await aimAtPoint(element.frame.cache, centre(part))).element?.lineage ?? [];
  const covers = over.flatMap(({ node, box }) => (box && !element.within(node) ? box : []));
  for (const view of element.lineage.slice(1)) {
    const { box } = view;
    if (!box || view.space.document !== element.space.document) continue;
    const edge = y < centre(box).y ? "top" : "bottom";
    const gapTo = (rect: Rect<"layout">): number =>
      Math.abs(edge === "top" ? rect.y - box.y : bottom(rect) - bottom(box));
    if (gapTo({ ...part, y, height: 0 }) > barShare * box.height) continue;
    const scrolled = (await scrollOf(view))?.y;
    // A page does not tell of its empty space, so it may scroll further than it seems to.
    const isBar =
      view.node === element.space.document && covers.some((each) => gapTo(each) <= 2 && each.width > box.width / 2);
    if (isBar || (scrolled !== undefined && scrolled !== (edge === "top" ? 0 : 100))) return { view, edge };
  }
  return null;
}
