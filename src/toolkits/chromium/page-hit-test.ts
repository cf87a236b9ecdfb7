import { mutexPerPeer } from "../../accessibility/mutex.js";
import { filterAsync, mapAsync } from "../../base/async.js";
import type { Role } from "../../contract/roles.js";
import { contains, grow } from "../../geometry/rect.js";
import { invert, mapPoint, type Point } from "../../geometry/spaces.js";
import { controlAround } from "../../targeting/hit/hit-test.js";
import { childrenInView } from "../../targeting/placement/children-in-view.js";
import type { Element, Toolkit } from "../../targeting/tree/element.js";
import { isShowing } from "../../targeting/tree/naming.js";
import { readWindow } from "../../targeting/tree/read-window.js";
import { openWebPopovers } from "../browser/popovers.js";
import { askAboutNothing, askChromium } from "./hit-test.js";
import { notePath } from "./path-to-page.js";

/** How far from a check box its label is taken to reach, in layout units. */
const labelWidth = 400;
const labelMargin = 20;
const floatingRoles = new Set<Role>(["menu", "dialog"]);

/** How far inside a control's left edge its rim is, in toolkit units. */
const rimInset = 3;

/** One question at a time for each browser, since it keeps a single last answer. */
const oneAtATime = mutexPerPeer();

export const askPage: Toolkit["askPage"] = (document, point, byBoxes) => {
  const { node, space, frame } = document;
  notePath(document);
  const at = mapPoint(invert(space.transform), point);
  const findRim = async (): Promise<Point<"toolkit"> | null> => {
    const control = await byBoxes;
    const box = ((await overhangingAt(document, point, control)) ?? control)?.extents;
    return box ? { x: box.x + rimInset, y: box.y + box.height / 2 } : null;
  };
  const hasControl = byBoxes.then((control) => control !== null);
  return oneAtATime(node.peer, () => askChromium(node, at, { hasControl, findRim }, frame.cache.services.progress));
};

/** A page answers a hit test with an urgent event, which takes those that it has held back along. A frame in it may be another process. */
export const eventFlusher: Toolkit["eventFlusher"] = ({ space: { document }, lineage }) =>
  document && lineage.every(({ space }) => !space.document || space.document === document)
    ? () => oneAtATime(document.peer, () => askAboutNothing(document))
    : null;

/** A control that lies outside the boxes of what holds it, as a submenu's item does. A descent by the boxes misses it. */
async function overhangingAt(document: Element, point: Point<"layout">, met: Element | null): Promise<Element | null> {
  const { nodes } = await readWindow(document.frame, "glance");
  const misses = ({ box }: Element): boolean => box !== null && !contains(box, point);
  const there = nodes.filter(
    (each) =>
      each.box && !misses(each) && each.within(document.node) && each.lineage.some(misses) && !met?.within(each.node),
  );
  const isControl = async (each: Element): Promise<boolean> => (await controlAround(each)) === each && isShowing(each);
  return (await filterAsync(there, isControl)).at(-1) ?? null;
}

/** Popovers are drawn over the page, and each over the one that it was opened from. */
async function isInTopPopover(control: Element): Promise<boolean> {
  const open = await openWebPopovers(control.frame.app);
  return open.length > 0 && open.every((popover) => control.within(popover));
}

/**
 * Chromium falls back on a guess from the boxes when the page is silent, or names a node whose box is elsewhere. It does
 * that for a check box's label, which has no node of its own. So where something later may cover a control, its word is not enough.
 */
export async function mayBeGuess(control: Element, contested: boolean, point: Point<"layout">): Promise<boolean> {
  if (contested && (await control.node.childCount()) === 0 && !(await isInTopPopover(control))) return true;
  // What comes after an open menu in the page lies under it.
  const floating = (await mapAsync(control.lineage, (each) => each.role())).findIndex((role) =>
    floatingRoles.has(role),
  );
  const later = await Promise.all(
    control.lineage.slice(0, floating === -1 ? undefined : floating).map(async (element) => {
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
