import { bottom, fromEdges, right } from "./rect.js";
import type { Rect } from "./spaces.js";

/** How far a box may truly lie from where it is thought to be, in each direction. */
export interface ErrorBounds {
  readonly left: number;
  readonly up: number;
  readonly right: number;
  readonly down: number;
}

export const evenBounds = (units: number): ErrorBounds => ({ left: units, up: units, right: units, down: units });

export function addBounds(a: ErrorBounds, b: ErrorBounds): ErrorBounds {
  return { left: a.left + b.left, up: a.up + b.up, right: a.right + b.right, down: a.down + b.down };
}

export const worstError = (errorBounds: ErrorBounds): number =>
  Math.max(errorBounds.left, errorBounds.up, errorBounds.right, errorBounds.down);

/** Every place that the box may cover. */
export function outerBox(box: Rect<"layout">, errorBounds: ErrorBounds): Rect<"layout"> {
  return fromEdges(
    box.x - errorBounds.left,
    box.y - errorBounds.up,
    right(box) + errorBounds.right,
    bottom(box) + errorBounds.down,
  );
}

/** What the box covers wherever it truly is. Its size is negative when there is no such place. */
export function innerBox(box: Rect<"layout">, errorBounds: ErrorBounds): Rect<"layout"> {
  return fromEdges(
    box.x + errorBounds.right,
    box.y + errorBounds.down,
    right(box) - errorBounds.left,
    bottom(box) - errorBounds.up,
  );
}
