import type { Coordinates } from "../../accessibility/extents.js";
import type { Node } from "../../accessibility/node.js";
import type { Surface } from "../../desktops/desktop.js";
import type { Point, Transform } from "../../geometry/spaces.js";

/** How the extents of some nodes become boxes on screen. */
export interface Space {
  readonly transform: Transform<"toolkit", "layout">;
  readonly coordinates: Coordinates;
  /** How far off its origin may be, in layout units, apart from drift. */
  readonly margin: number;
  readonly drift: Drift;
  /** The window or popup on which it is drawn. */
  readonly surface: Surface;
  /** The web document that it is in. */
  readonly document: Node | null;
  /** The popup that it is in. */
  readonly popup: Node | null;
  /** That popup was found in a picture, far from where its toolkit believes it is. */
  readonly mayBeLookAlike?: boolean;
}

/**
 * A toolkit may measure a child from inside its parent's padding and border, and never say how wide those are. This is
 * what is known of their sum along one axis, over all of a node's ancestors, in toolkit units.
 */
export interface Shift {
  readonly guess: number;
  readonly least: number;
  readonly most: number;
  /** The sums that arise if each ancestor has either no padding or the same on both sides. */
  readonly likely: readonly number[];
}

/** Shared by all the nodes that the same unknown paddings displace. */
export interface Drift {
  /** Stays the same for as long as those paddings must. */
  readonly key: string;
  readonly x: Shift;
  readonly y: Shift;
  /** The drift of the container, and the container's own padding, of which this is the sum. */
  readonly parts?: { readonly outer: Drift; readonly x: Shift; readonly y: Shift };
}

/** The margin of what nothing has proved, in layout units. Such a box is `estimated`, but its middle can still be clicked. */
export const unprovedMargin = 16;

export const unproved = <T extends { margin: number }>(space: T): T => ({
  ...space,
  margin: Math.max(space.margin, unprovedMargin),
});

export const knownShift = (units: number): Shift => ({ guess: units, least: units, most: units, likely: [units] });

export const settledDrift = (key: string, { x, y }: Point<"toolkit">): Drift => ({
  key,
  x: knownShift(x),
  y: knownShift(y),
});
export const noDrift = settledDrift("", { x: 0, y: 0 });
