import type { Point, Rect } from "../../geometry/spaces.js";
import { bestOffsets, type Outlines } from "../../imaging/outlines.js";

/** How far off a toolkit is about a popup that opened as asked, and about one that the compositor moved. */
const usualError = 16;
export const believedMargin = 400;
/** The steps of a shadow make an outline fit over this many pixels, with its true place in the middle. */
const shadowSpread = 4;

/**
 * The strongest evidence first: even padding before none, where it was asked for before anywhere else, and four whole sides
 * before three. A toolkit may be off by its shadow, which can be more than the usual error.
 */
const searches = [
  { within: 2 * usualError, mayBeBroken: true, padded: true },
  { within: usualError, mayBeBroken: false },
  { within: usualError, mayBeBroken: true },
  { within: Infinity, mayBeBroken: true, padded: true },
  { within: Infinity, mayBeBroken: false },
  { within: Infinity, mayBeBroken: true },
];

/** Whether only the wide search finds a popup there, which can take another thing of the same size for it. */
export const isFarOff = ({ x, y }: Point<"image">): boolean => Math.max(Math.abs(x), Math.abs(y)) > 2 * usualError;

/** Along which axes a popup may be far from where its toolkit believes it is. */
export interface FreeAxes {
  readonly x: boolean;
  readonly y: boolean;
}

/** How far a popup is drawn from where its toolkit believes it is. Any of `boxes` may be its outline, anywhere in the picture. */
export function findPopup(
  outlines: Outlines,
  boxes: readonly Rect<"image">[],
  freedom: FreeAxes = { x: true, y: true },
): Point<"image"> | null {
  for (const { within, mayBeBroken, padded } of searches) {
    const [dx, dy] = [freedom.x ? within : usualError, freedom.y ? within : usualError];
    for (const box of boxes) {
      const range = outlines.offsetsWithin(box, dx, dy);
      const movedBy = (x: number, y: number): Rect<"image"> => ({ ...box, x: box.x + x, y: box.y + y });
      const fits = (x: number, y: number): number =>
        Number(outlines.has(box, x, y, mayBeBroken) && (!padded || outlines.isPadded(movedBy(x, y))));
      const [offset, other] = bestOffsets(range, fits, shadowSpread).filter(({ x, y }) => {
        const moved = movedBy(x, y);
        // A wide search meets rectangles that are only the gap between other things.
        return outlines.isClosed(moved) && (within < Infinity || outlines.standsAlone(moved));
      });
      if (offset && !other) return offset;
    }
  }
  return null;
}
