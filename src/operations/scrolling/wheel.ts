import type { ActResult } from "../../contract/results/acts.js";
import { extentOf } from "../../desktops/scene.js";
import { centre } from "../../geometry/rect.js";
import type { Point } from "../../geometry/spaces.js";
import { exposure, pointsIn } from "../../targeting/placement/visibility.js";
import { aimAtPoint } from "../../targeting/routing/aim.js";
import type { Element } from "../../targeting/tree/element.js";
import { requirePlaces } from "../targets/views.js";
import type { ElementHandle } from "../verbs/element-handle.js";

const maxNotches = 30;
/** No toolkit scrolls further for one notch, in layout units. As a first guess it does not overshoot. */
export const longestNotch = 120;
/** The wheel changes these instead of scrolling what they are in. */
const wheelTakers = ["combobox", "slider", "spinbutton", "tab", "tablist", "scrollbar"];

export const notchesFor = (distance: number, notch: number): number =>
  Math.sign(distance) * Math.min(maxNotches, Math.ceil(Math.abs(distance) / notch));

/** Turns the wheel at a point, along one axis. `notch` is how far one notch is thought to scroll. */
export async function turnBy(
  handle: ElementHandle,
  point: Point<"layout">,
  { x, y }: Point<"layout">,
  notch: number,
): Promise<ActResult> {
  const [dx, dy] = y === 0 ? [notchesFor(x, notch), 0] : [0, notchesFor(y, notch)];
  return { ...(await handle.scroll(point, dx, dy)), reason: "as_a_person" };
}

/** A point of a view at which the wheel scrolls it. */
export async function wheelPoint(view: Element): Promise<Point<"layout"> | null> {
  const { cache } = view.frame;
  requirePlaces(cache.scene);
  const { part } = await exposure(view, extentOf(cache.scene));
  for (const point of part ? [...pointsIn(part).slice(1), centre(part)] : []) {
    const lineage = (await aimAtPoint(cache, point)).element?.lineage ?? [];
    const inside = lineage.slice(
      0,
      Math.max(
        0,
        lineage.findIndex(({ node }) => node.id === view.node.id),
      ),
    );
    if (!(await Promise.all(inside.map((each) => each.role()))).some((role) => wheelTakers.includes(role)))
      return point;
  }
  return null;
}
