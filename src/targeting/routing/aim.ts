import { isTimeout } from "../../accessibility/peer.js";
import { TruepointError } from "../../contract/errors.js";
import { type Reason, reasonsThatHold } from "../../contract/reasons.js";
import type { ElementInfo } from "../../contract/results/common.js";
import type { Surface } from "../../desktops/desktop.js";
import { layersOver } from "../../desktops/scene.js";
import { contains } from "../../geometry/rect.js";
import type { Point } from "../../geometry/spaces.js";
import { bind } from "../binding/bind.js";
import { popupsOf } from "../binding/popups.js";
import { type Hit, hitTest } from "../hit/hit-test.js";
import { withPageHitTest } from "../hit/page-hit-test.js";
import { childrenInView } from "../placement/children-in-view.js";
import { surelyInside } from "../placement/edges.js";
import { locate } from "../placement/locate.js";
import { placePopups } from "../placement/place-popup.js";
import { place } from "../placement/place.js";
import type { SceneCache } from "../scene-cache.js";
import type { Element, Frame } from "../tree/element.js";
import { modalOver } from "../tree/modal.js";
import { readWindow } from "../tree/read-window.js";
import { actuate } from "./actuator.js";
import { bindOtherWindow, popupInTheWay, unlistedPopupsOwner } from "./blockers.js";
import type { Analysis } from "./route.js";

/** A target, as far as it could be made out. */
export interface Aim extends Analysis {
  /** Where a raw click would go; null when none can reach it. */
  readonly point: Point<"layout"> | null;
  readonly window: Surface | null;
  readonly element: Element | null;
  /** The words that were aimed at, where they were read from the picture. */
  readonly drawn?: ElementInfo;
  /** What is in the way of a named control. */
  readonly cover: string | null;
  /** Where the pointer can go to end a popup that is in the way, and may be only a tooltip. */
  readonly pastTooltip?: Point<"layout">;
}

/** What a click at a point would meet. It does not fail for want of accessibility: such a click goes raw. */
export async function aimAtPoint(cache: SceneCache, point: Point<"layout">): Promise<Aim> {
  const surface = cache.surfaceAt(point);
  const window = surface && cache.windowOf(surface);
  const blind = (doubt: Reason, shown: Surface | null = window): Aim => {
    return { point, window: shown, element: null, action: null, doubts: [doubt], reachable: true, cover: null };
  };
  cache.services.gate.access.requireAt(cache.scene, point);
  if (cache.scene.grab !== null || surface?.kind === "panel") return blind("shell_surface", null);
  if (cache.scene.placeless) return blind("unknown_window");

  try {
    const overhanging = await ownerOfPopupAt(cache, point, window);
    if (overhanging) cache.services.gate.access.require(overhanging.window);
    if (overhanging) return { ...blind("popup_open", overhanging.window), ...(await examine(overhanging, point)) };
    if (!window) return blind(surface ? "popup_open" : "no_window");
    const frame = await bind(cache, window);
    if (typeof frame === "string") return blind(frame);
    return { ...blind("no_tree"), ...(await examine(frame, point)) };
  } catch (error) {
    cache.services.progress.check();
    if (isTimeout(error)) return blind("unresponsive");
    if (error instanceof TruepointError && error.kind !== "permission_denied") return blind("no_tree");
    throw error;
  }
}

/** A popup that the desktop does not list can lie over another window, or over none. */
async function ownerOfPopupAt(cache: SceneCache, point: Point<"layout">, below: Surface | null): Promise<Frame | null> {
  const { frame, popups } = await unlistedPopups(cache, below);
  return popups.some(({ box }) => box && contains(box, point)) ? frame : null;
}

/** The open popups of the focused window, unless that is `below`, on a desktop that does not list them. */
export async function unlistedPopups(
  cache: SceneCache,
  below: Surface | null,
): Promise<{ frame: Frame | null; popups: Element[] }> {
  const focused = unlistedPopupsOwner(cache, below);
  const frame = focused && (await bindOtherWindow(cache, focused));
  if (!frame || typeof frame === "string" || (await popupsOf(frame)).length === 0) return { frame: null, popups: [] };
  return { frame, popups: await placePopups(await place(frame)) };
}

async function examine(frame: Frame, point: Point<"layout">): Promise<Partial<Aim>> {
  const [{ hit, confirmed }, modal] = await Promise.all([
    withPageHitTest(point, (meet) => hitInWindow(frame, point, meet)),
    modalOver(frame),
  ]);
  const popup = await popupInTheWay(frame, hit?.leaf ?? null);
  const blockers = reasonsThatHold({ modal_dialog: modal !== null, popup_open: popup === "open" });
  if (!hit?.control) {
    const empty = (await frame.node.childCount()) === 0;
    const terminal = (await hit?.leaf.role()) === "terminal";
    const doubt = empty ? "no_tree" : terminal ? "position_matters" : "no_actuator";
    return { element: empty ? null : (hit?.leaf ?? null), doubts: [...blockers, doubt] };
  }

  const [{ action, doubts }, inside] = await Promise.all([actuate(hit.control), surelyInside(hit.control, point)]);
  const ofPlace = reasonsThatHold({
    hit_test_disagrees: !confirmed,
    overlap: hit.contested,
    unseen_overlap: hit.mayBeCovered,
    window_moving: frame.window.moving,
    near_edge: !inside,
    unseen_popup: popup === "possible",
    layer_above: layersOver(frame.cache.scene, point).length > 0,
  });
  return { element: hit.control, action, doubts: [...blockers, ...doubts, ...ofPlace] };
}

async function hitInWindow(
  frame: Frame,
  point: Point<"layout">,
  meet: (document: Element) => void,
): Promise<Hit | null> {
  const hit = await hitByBoxes(frame, point, meet);
  if (!hit || !(await isInDoubt(hit, point))) return hit;
  await readWindow(frame, "glance");
  return hitByBoxes(frame, point, meet);
}

async function hitByBoxes(
  frame: Frame,
  point: Point<"layout">,
  meet: (document: Element) => void,
): Promise<Hit | null> {
  const [node] = await Promise.all([frame.appToolkit.rootForHitTest(frame), popupsOf(frame)]);
  const root = await place(frame, node);
  for (const top of (await placePopups(root)).toReversed()) {
    const hit = await hitTest(top, point, meet);
    if (hit) return hit;
  }
  return (await hitInPopover(frame, point, meet)) ?? hitTest(root, point, meet);
}

/** A page's popover lies over the rest, and need not lie in the boxes of what holds it. */
async function hitInPopover(
  frame: Frame,
  point: Point<"layout">,
  meet: (document: Element) => void,
): Promise<Hit | null> {
  for (const node of await frame.appToolkit.openPagePopups(frame.app)) {
    const popover = await locate(frame, node);
    const document = popover?.lineage.find((each) => each.node === each.space.document);
    const hit = popover && (await popover.role()) !== "combobox" && (await hitTest(popover, point, meet));
    if (!hit || !document) continue;
    meet(document);
    return hit;
  }
  return null;
}

/** Whether the tree leaves it open what is at the point. Only then is a picture worth its time. */
async function isInDoubt({ leaf, control, contested }: Hit, point: Point<"layout">): Promise<boolean> {
  if (control) return control.toolkit.needsMeasuring(control) && (contested || !(await surelyInside(control, point)));
  return [leaf, ...(await childrenInView(leaf))].some((each) => each.toolkit.needsMeasuring(each));
}

/** For an act that needs no point, such as a key or a command. */
export function aimWithoutPoint(window: Surface | null, element: Element | null): Aim {
  return { point: null, window, element, action: null, doubts: [], reachable: true, cover: null };
}
