import { grow } from "../geometry/rect.js";
import type { Point, Rect } from "../geometry/spaces.js";
import { bestOffsets, type Outlines } from "../imaging/outlines.js";

/** How far off a toolkit is about a popup that opened as asked, and about one that the compositor moved. */
const usualError = 16;
export const believedMargin = 400;
/** The steps of a shadow make an outline fit over this many pixels, with its true place in the middle. */
const shadowSpread = 4;

/** The strongest evidence first: where it was asked for before anywhere else, and four whole sides before three. */
const searches = [
  { within: usualError, mayBeBroken: false },
  { within: usualError, mayBeBroken: true },
  { within: believedMargin, mayBeBroken: false },
  { within: believedMargin, mayBeBroken: true },
];

/** How far a popup is drawn from where its toolkit believes it is. Any of `boxes` may be its outline. */
export function findPopup(outlines: Outlines, boxes: readonly Rect<"image">[]): Point<"image"> | null {
  for (const { within, mayBeBroken } of searches) {
    const range = grow<"image">({ x: 0, y: 0, width: 0, height: 0 }, within);
    for (const box of boxes) {
      const outlined = bestOffsets(range, (x, y) => Number(outlines.has(box, x, y, mayBeBroken)), shadowSpread);
      const [offset, other] = outlined.filter(({ x, y }) => {
        const moved = { ...box, x: box.x + x, y: box.y + y };
        // A wide search meets rectangles that are only the gap between other things.
        return outlines.isClosed(moved) && (within === usualError || outlines.standsAlone(moved));
      });
      if (offset && !other) return offset;
    }
  }
  return null;
}
