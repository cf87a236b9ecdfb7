import { filterAsync } from "../../base/async.js";
import type { Visibility } from "../../contract/results/common.js";
import { controlRoles } from "../../contract/roles.js";
import type { Surface } from "../../desktops/desktop.js";
import { isSolid } from "../../desktops/scene.js";
import { area, centre, encloses, grow, intersect, subtract } from "../../geometry/rect.js";
import { mapRect, type Point, type Rect } from "../../geometry/spaces.js";
import type { Element } from "../tree/element.js";
import { isShowing } from "../tree/naming.js";

export interface Exposure {
  readonly visibility: Visibility;
  /** The largest rectangle of it that can be seen, and that is all its own. */
  readonly part: Rect<"layout"> | null;
  /** The topmost surface over it. */
  readonly cover: Surface | null;
}

/** Rounding lets a box stand this far out of its container. */
const overhang = 1;

/** How much of a node shows within `region`, going by scrolling, monitors and the surfaces above it. */
export async function exposure(element: Element, region: Rect<"layout">): Promise<Exposure> {
  const { box, frame, space } = element;
  const { scene } = frame.cache;
  const hidden = (visibility: Visibility, cover: Surface | null = null): Exposure => ({
    visibility,
    part: null,
    cover,
  });
  if (!frame.window.visible || !(await isShowing(element))) return hidden("offscreen");
  // The options of a closed drop-down may say that they show.
  if (!box) return hidden((await element.role()) === "menuitem" ? "offscreen" : "unknown");

  const shown = await element.shownBox();
  // A popup that the desktop does not list may reach beyond its window.
  const unlisted = space.popup && space.surface.kind !== "popup";
  const inSurface = shown && (unlisted ? shown : intersect(shown, space.surface.content));
  // A made-up place is on no monitor.
  const inView = scene.placeless ? inSurface : inSurface && intersect(inSurface, region);
  const screens = scene.placeless && inView ? [inView] : scene.monitors.map(({ bounds }) => bounds);
  const onScreen = screens.flatMap((bounds) => (inView && intersect(inView, bounds)) ?? []);
  if (!inView || onScreen.length === 0) return hidden("offscreen");

  const above = scene.surfaces.slice(0, scene.surfaces.indexOf(space.surface));
  const over = above.filter((each) => isSolid(each) && !unlisted && intersect(each.bounds, inView));
  const popup = over.findLast((each) => each.kind === "popup" && frame.cache.windowOf(each) === frame.window);
  const covers = popup && (await element.toolkit.isDrawnOnPopup(element)) ? over.slice(0, over.indexOf(popup)) : over;
  const holes = covers.map(({ bounds }) => bounds);
  const seen = onScreen.flatMap((piece) => subtract(piece, holes));
  const solids = (await element.toolkit.solidParts(element))?.map((each) => mapRect(space.transform, each)) ?? [box];
  const [part] = solids.flatMap((solid) =>
    seen.flatMap((piece) => intersect(piece, solid) ?? []).sort((a, b) => area(b) - area(a)),
  );
  if (!part && seen.length > 0 && holes.length === 0) return hidden("offscreen");
  const cover = covers[0] ?? null;
  if (!part || (scene.grab !== null && frame.window.kind === "window")) return hidden("covered", cover);

  const offMonitors = subtract(grow(box, -overhang), onScreen).length > 0;
  const whole = !cover && !offMonitors && encloses(grow(inView, overhang), box);
  return { visibility: whole ? "visible" : "clipped", part, cover };
}

/** The points of a rectangle at which to try a click, the best first. */
export function pointsIn(part: Rect<"layout">): Point<"layout">[] {
  const at = (across: number, down: number): Point<"layout"> => ({
    x: part.x + part.width * across,
    y: part.y + part.height * down,
  });
  const side = Math.min(0.2, 4 / part.width);
  return [centre(part), at(side, 0.5), at(1 - side, 0.5), at(0.5, 0.2), at(0.5, 0.8)];
}

/** The largest piece of what shows of a control that lies beside the controls and labels which its container lays over it. */
export async function openPart(element: Element, part: Rect<"layout">): Promise<Rect<"layout">> {
  const { parent, node, space, toolkit } = element;
  if (!parent || toolkit.laterOnTop === "none" || space.document || (await parent.unlisted())) return part;
  const siblings = await parent.children();
  const index = siblings.findIndex((each) => each.node.id === node.id);
  const inner = grow(part, -overhang);
  const across = index < 0 ? [] : siblings.slice(index + 1).filter(({ box }) => box && intersect(box, inner));
  const over = await filterAsync(across, async (each) => {
    const role = await each.role();
    return (controlRoles.has(role) || (role === "label" && toolkit.laterOnTop === "all")) && isShowing(each);
  });
  const holes = over.flatMap(({ box }) => box ?? []);
  return subtract(part, holes).sort((a, b) => area(b) - area(a))[0] ?? part;
}
