import { contains } from "../geometry/rect.js";
import type { Rect } from "../geometry/spaces.js";
import { differingPixels, differsAt } from "./change.js";
import type { Bitmap } from "./picture.js";
import { restlessAreas } from "./restless.js";

/** A caret is at most this wide, with its smear. */
const caretWidth = 3;
const minPixels = 12;

/**
 * The box around what `after` shows that none of the earlier pictures did; null when that is no more than carets. Areas
 * that change among the `restless` ones do not count.
 */
export function changedRegion(
  after: Bitmap,
  earlier: readonly Bitmap[],
  restless: readonly Bitmap[] = [],
): Rect<"image"> | null {
  const areas = restlessAreas(restless);
  const columns = new Map<number, { top: number; bottom: number; count: number }>();
  for (const pixel of differingPixels(earlier.at(-1) ?? after, after)) {
    if (!earlier.every((before) => differsAt(before, after, pixel))) continue;
    const [x, y] = [pixel % after.width, Math.floor(pixel / after.width)];
    if (areas.some((box) => contains(box, { x, y }))) continue;
    const column = columns.get(x) ?? { top: y, bottom: y, count: 0 };
    columns.set(x, { top: column.top, bottom: y, count: column.count + 1 });
  }
  const inWideRun = (x: number): boolean =>
    Array.from({ length: caretWidth + 1 }, (_, back) => x - back).some((start) =>
      Array.from({ length: caretWidth + 1 }, (_, on) => start + on).every((each) => columns.has(each)),
    );
  const wide = [...columns].filter(([x]) => inWideRun(x));
  if (wide.reduce((sum, [, { count }]) => sum + count, 0) < minPixels) return null;
  const [x, y] = [Math.min(...wide.map(([at]) => at)), Math.min(...wide.map(([, { top }]) => top))];
  const [right, bottom] = [Math.max(...wide.map(([at]) => at)), Math.max(...wide.map(([, column]) => column.bottom))];
  return { x, y, width: right - x + 1, height: bottom - y + 1 };
}
