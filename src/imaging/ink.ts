import { encloses, fromEdges, grow, round } from "../geometry/rect.js";
import type { Rect } from "../geometry/spaces.js";
import { colourDistance } from "./outlines.js";
import type { Bitmap } from "./picture.js";

/** Disabled text is this faint. */
const minContrast = 24;

/** The box around what is drawn in `box`, if that is clear of its edge. The background is the colour of its left edge. */
export function inkIn({ width, height, data }: Bitmap, within: Rect<"image">): Rect<"image"> | null {
  const box = round(within);
  if (!encloses<"image">({ x: 0, y: 0, width, height }, box)) return null;
  const background = ((box.y + (box.height >> 1)) * width + box.x) * 3;
  let [x0, y0, x1, y1] = [Infinity, Infinity, -Infinity, -Infinity];
  for (let y = box.y; y < box.y + box.height; y++) {
    for (let x = box.x; x < box.x + box.width; x++) {
      if (colourDistance(data, (y * width + x) * 3, background) < minContrast) continue;
      x0 = Math.min(x0, x);
      y0 = Math.min(y0, y);
      x1 = Math.max(x1, x + 1);
      y1 = Math.max(y1, y + 1);
    }
  }
  const ink = fromEdges<"image">(x0, y0, x1, y1);
  return x1 > x0 && encloses(grow(box, -1), ink) ? ink : null;
}
