import { scrollTo, setNumber } from "../../accessibility/commands.js";
import { filterAsync } from "../../base/async.js";
import { TruepointError } from "../../contract/errors.js";
import type { ActResult } from "../../contract/results/acts.js";
import { extentOf } from "../../desktops/scene.js";
import { bottom, centre, encloses, grow, intersect, right, sameRect } from "../../geometry/rect.js";
import type { Point, Rect } from "../../geometry/spaces.js";
import { exposure } from "../../targeting/placement/visibility.js";
import { aimAtElement } from "../../targeting/routing/aim-element.js";
import type { Element } from "../../targeting/tree/element.js";
import { isShowing } from "../../targeting/tree/naming.js";
import type { ElementHandle } from "../verbs/element-handle.js";
import { barOver } from "./scrolled-away.js";
import { longestNotch, notchesFor, turnBy, wheelPoint } from "./wheel.js";

type Box = Rect<"layout">;

const maxTurns = 40;
const maxPages = 200;
const restMs = 1000;
/** An element is at rest when it has kept its place for this long. */
const stillMs = 50;
/** A browser may tell of the first notch of a turn at once, and of the rest half a second later. */
const pageStillMs = 600;

/** Whole, or as much of it as its view can hold. Browsers say that what is scrolled out of an inner view is not showing. */
async function isInView(element: Element): Promise<boolean> {
  const { box } = element;
  const [shown, shows] = await Promise.all([element.shownBox(), isShowing(element)]);
  if (!box || !shown || !shows) return false;
  const fills = (await element.clippers()).some(
    ({ box: view }) => view && (view.height < box.height || view.width < box.width),
  );
  return fills || encloses(grow(shown, 2), box);
}

export async function scrollIntoView(handle: ElementHandle): Promise<ActResult> {
  const last = await bringIntoView(handle, true);
  if (!last) return handle.already("it is in view");
  const now = await handle.current();
  const inView = (await isInView(now)) && !(await barOverElement(now));
  return handle.conclude(last, inView && { kind: "state", detail: "it is now in view" }, "scroll with the wheel");
}

/** Null if it was in view. Unless it must be `whole`, any part of it will do. */
export async function bringIntoView(handle: ElementHandle, whole = false): Promise<ActResult | null> {
  const scrolled = await scrollUntilShown(handle, whole);
  return (await outFromUnderBar(handle)) ?? scrolled;
}

async function barOverElement(element: Element): ReturnType<typeof barOver> {
  return element.space.document ? barOver(await aimAtElement(element, extentOf(element.frame.cache.scene))) : null;
}

/** A page's sticky header or footer hides what its view is said to show. Null if none does. */
async function outFromUnderBar(handle: ElementHandle): Promise<ActResult | null> {
  let last: ActResult | null = null;
  // The far edge needs no pointer. If that has a bar too, the middle is left.
  for (const toMiddle of handle.background ? [false] : [false, true, true]) {
    const element = await handle.current();
    const bar = await barOverElement(element);
    const { box } = element;
    if (!bar?.view.box || !box) break;
    const farEdge = bar.edge === "top" ? "bottom" : "top";
    const point = toMiddle && (await wheelPoint(bar.view));
    const distance = { x: 0, y: centre(box).y - centre(bar.view.box).y };
    const sent = point
      ? await turnBy(handle, point, distance, longestNotch)
      : await handle.ask("ScrollTo", (send, node) => scrollTo(send, node, farEdge));
    await untilMoved(handle, box, point ? pageStillMs : stillMs);
    last = sent ?? last;
  }
  return last;
}

async function scrollUntilShown(handle: ElementHandle, whole: boolean): Promise<ActResult | null> {
  const first = await handle.current();
  const { part } = await exposure(first, extentOf(first.frame.cache.scene));
  if ((await isInView(first)) || (!whole && part)) return null;
  const pane = await first.toolkit.scrolledAwayBy(first);
  if (pane) {
    const swept = await sweep(handle, pane);
    return !whole || (await isInView(await handle.current())) ? swept : turnWheel(handle);
  }
  // Only browsers do it when asked.
  const asked =
    first.space.document && (await handle.ask("ScrollTo", (send, node) => scrollTo(send, node, "anywhere")));
  if (!asked) return turnWheel(handle);
  await untilAtRest(handle, isInView, first.node.peer.timeoutMs);
  return asked;
}

/** Goes through a pane a page at a time, until the element has a place. Its scroll bars count in its own units. */
async function sweep(handle: ElementHandle, pane: Element): Promise<ActResult> {
  const bars = await filterAsync(await pane.children(), async (each) => (await each.role()) === "scrollbar");
  const { node, space, frame } = handle.element;
  const { idleness } = handle.services;
  for (const bar of bars.toReversed()) {
    const range = await bar.node.range();
    if (!range || range.max <= range.min) continue;
    const page = Math.max(
      Math.min(pane.extents?.width ?? 0, pane.extents?.height ?? 0) / 2,
      (range.max - range.min) / maxPages,
    );
    const found = await handle.ask("CurrentValue", async (send) => {
      for (let at = range.min; at < range.max + page; at += page) {
        await setNumber(send, bar.node, Math.min(at, range.max));
        await idleness.until([frame.window], restMs);
        if (await node.fresh().extents(space.coordinates)) return true;
      }
      await setNumber(send, bar.node, range.value);
      return false;
    });
    if (found) return found;
  }
  throw outOfReach(handle.element);
}

/** Scrolling is animated, and a browser tells of it late. */
async function untilAtRest(
  handle: ElementHandle,
  arrived: (element: Element) => Promise<boolean>,
  waitMs: number,
  apartMs: number = stillMs,
): Promise<void> {
  const { idleness, progress } = handle.services;
  await idleness.until([handle.element.frame.window], restMs);
  await progress.untilSteady(
    () => handle.reread(),
    (before, now) => (before.box && now.box ? sameRect(before.box, now.box) : before.box === now.box) && arrived(now),
    { apartMs, maxMs: waitMs },
  );
}

/** How far a box has to be scrolled to lie in a view: positive is right and down. */
function distanceTo(box: Box, view: Box): Point<"layout"> {
  const along = (start: number, end: number, from: number, to: number): number =>
    start < from - 1 ? start - from : end > to + 1 ? Math.min(end - to, start - from) : 0;
  return { x: along(box.x, right(box), view.x, right(view)), y: along(box.y, bottom(box), view.y, bottom(view)) };
}

function untilMoved(handle: ElementHandle, from: Box, apartMs: number = stillMs): Promise<void> {
  return untilAtRest(handle, async ({ box }) => !box || !sameRect(box, from), restMs + 2 * apartMs, apartMs);
}

async function turnWheel(handle: ElementHandle): Promise<ActResult> {
  await handle.activate();
  let last: ActResult | null = null;
  let notch = longestNotch;
  for (let turn = 0; turn < maxTurns; turn++) {
    const element = await handle.current();
    const { box } = element;
    if (last && (await isInView(element))) break;
    const way = box && (await nextScroll(element, box));
    const point = way && (await wheelPoint(way.view));
    if (!box || !way || !point) break;

    last = await turnBy(handle, point, way.distance, notch);
    await untilMoved(handle, box);
    const now = handle.element.box ?? box;
    const moved = Math.abs(now.x - box.x) + Math.abs(now.y - box.y);
    if (moved === 0) break;
    notch = moved / Math.abs(notchesFor(way.distance.y || way.distance.x, notch));
  }
  if (last) return last;
  throw outOfReach(handle.element);
}

function outOfReach({ box }: Element): TruepointError {
  return new TruepointError(box ? "off_screen" : "no_bounds", "No scrolling brings it into view.", {
    fix: "It may be in a closed menu, on another page or behind a window. Take a screenshot, and scroll by a point.",
  });
}

/** The outermost view that hides it, or hides the view that it is in. */
async function nextScroll(element: Element, box: Box): Promise<{ view: Element; distance: Point<"layout"> } | null> {
  const views = await element.clippers();
  const shown = await filterAsync(views, async (view) => (await view.shownBox()) !== null);
  const ways = shown.map((view) => {
    // What a view has to show is the element, as far as the views between them let it.
    const inner = views.slice(0, views.indexOf(view));
    const wanted = inner.reduce(
      (part, { box: bounds }) => (bounds && (intersect(part, bounds) ?? bounds)) || part,
      box,
    );
    return { view, distance: distanceTo(wanted, view.box as Box) };
  });
  return ways.findLast(({ distance }) => distance.x !== 0 || distance.y !== 0) ?? null;
}
