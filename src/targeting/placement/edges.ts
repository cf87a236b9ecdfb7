import { type ErrorBounds, innerBox } from "../../geometry/error-bounds.js";
import { centre, encloses, grow } from "../../geometry/rect.js";
import type { Point, Rect } from "../../geometry/spaces.js";
import type { Element } from "../tree/element.js";

/** Whether a point lies at least `edge` inside a box whose corners have the given radius. */
export function clearOfEdge(box: Rect<"layout">, point: Point<"layout">, edge: number, radius: number): boolean {
  const inner = Math.max(0, Math.min(radius, box.width / 2, box.height / 2) - edge);
  const dx = Math.max(0, Math.abs(point.x - centre(box).x) - (box.width / 2 - edge - inner));
  const dy = Math.max(0, Math.abs(point.y - centre(box).y) - (box.height / 2 - edge - inner));
  return Math.hypot(dx, dy) <= inner;
}

/** Padding only adds up, so a container has drifted no further than a control in it, give or take a unit. */
function boundsAround({ errorBounds, space }: Element, { space: inner }: Element): ErrorBounds {
  const most = (axis: "x" | "y"): number =>
    space.margin + Math.max(0, inner.drift[axis].most - space.drift[axis].guess + 1) * space.transform.scale;
  return { ...errorBounds, right: Math.min(errorBounds.right, most("x")), down: Math.min(errorBounds.down, most("y")) };
}

/** Whether a click at the point reaches the control wherever that truly lies. */
export async function surelyInside(control: Element, point: Point<"layout">): Promise<boolean> {
  const { box, errorBounds, space, toolkit } = control;
  if (!box) return false;
  const clippers = await control.clippers();
  const edge = Math.max(1, space.transform.scale);
  // No tree gives the radius, so it is taken to be the largest there can be.
  const radius = toolkit.roundCorners ? Infinity : 0;
  return (
    clearOfEdge(innerBox(box, errorBounds), point, edge, radius) &&
    clippers.every((clipper) => {
      const shown = innerBox(clipper.box ?? box, boundsAround(clipper, control));
      // A browser's action first scrolls the whole control into view.
      return clearOfEdge(shown, point, edge, 0) && (!space.document || encloses(grow(shown, edge), box));
    })
  );
}
