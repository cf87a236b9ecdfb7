import { centre } from "../../geometry/rect.js";
import type { Point, Rect } from "../../geometry/spaces.js";
import { inkIn } from "../../imaging/ink.js";
import type { Bitmap } from "../../imaging/picture.js";
import type { Drift } from "../../targeting/placement/space.js";

const leastVotes = 3;
const leastShare = 0.6;
/** Letters that go below the line move the middle of a text by this much, in toolkit units. */
const scatter = 1.5;
/** Centres that agree show centring, and not a common edge, only if the drawings differ in width by more than this. */
const leastVariety = 8;
/** Or if they leave no more room in their boxes than this, as the labels of tabs do. */
const snugRoom = 18;
/** A box that is far off cuts its drawing, so the first answer is only on the way. */
const rounds = 3;

/**
 * The padding at which the drawings of flat controls, such as a sidebar's rows or a notebook's tabs, lie in the middle of
 * their boxes. It counts only when most of them agree. An axis whose padding is known is left alone.
 */
export function paddingByCentres(
  bitmap: Bitmap,
  drift: Drift,
  scale: number,
  boxes: readonly Rect<"image">[],
): Point<"toolkit"> | null {
  const shift = { x: 0, y: 0 };
  const open = (["x", "y"] as const).filter((axis) => drift[axis].most > drift[axis].least);
  for (let round = 1; round <= rounds; round++) {
    const drawings = boxes.flatMap((own) => {
      const box = { ...own, x: own.x + shift.x * scale, y: own.y + shift.y * scale };
      const ink = inkIn(bitmap, box);
      return ink ? { box, ink } : [];
    });
    for (const axis of open) {
      const offsetOf = ({ box, ink }: (typeof drawings)[number]): number =>
        (centre(ink)[axis] - centre(box)[axis]) / scale;
      const median = drawings.map(offsetOf).sort((a, b) => a - b)[drawings.length >> 1] ?? NaN;
      if (round < rounds) {
        shift[axis] += Math.round(median) || 0;
        continue;
      }
      const agreeing = drawings.filter((each) => Math.abs(offsetOf(each)) <= scatter);
      const widths = agreeing.map(({ ink }) => ink.width / scale);
      const areSnug = agreeing.every(({ box, ink }) => box.width - ink.width <= snugRoom * scale);
      if (widths.length < Math.max(leastVotes, leastShare * boxes.length)) return null;
      if (axis === "x" && !areSnug && Math.max(...widths) - Math.min(...widths) <= leastVariety) return null;
    }
  }
  const padding = { x: drift.x.guess + shift.x, y: drift.y.guess + shift.y };
  return open.every((axis) => padding[axis] >= drift[axis].least - 1 && padding[axis] <= drift[axis].most + 1)
    ? padding
    : null;
}
