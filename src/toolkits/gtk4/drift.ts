import { bottom, boundingBox, right } from "../../geometry/rect.js";
import type { Point, Rect, Size } from "../../geometry/spaces.js";
import { type Drift, knownShift, type Shift } from "../../targeting/placement/space.js";

/** Room beyond twice this is guessed to be free space. It may still be padding. */
const usualPadding = 32;
const maxLikely = 16;

/** `before` and `after` are the room that the children leave on either side, padding and margins together. */
function padding(before: number, after: number): Shift {
  // A child that is as large as its parent, and starts before it, has a negative margin that undoes the parent's border.
  if (before < 0 && after === -before) return knownShift(after);
  // Padding adds to `after` alone, so children that fill their parent, or sit evenly in it, show that there is none.
  if (after <= 0 || (before !== 0 && Math.abs(after - before) <= 1)) return knownShift(0);
  const even = (after - before) / 2;
  const plausible = even > 0 && even <= after;
  return {
    guess: plausible && even <= usualPadding ? even : 0,
    least: 0,
    most: after,
    likely: plausible ? [0, even] : [0],
  };
}

function add(a: Shift, b: Shift): Shift {
  const sums = new Set(a.likely.flatMap((first) => b.likely.map((second) => first + second)));
  return {
    guess: a.guess + b.guess,
    least: a.least + b.least,
    most: a.most + b.most,
    likely: [...sums].slice(0, maxLikely),
  };
}

/** The drift of a container's children, given the container's own. `children` are relative to the container. */
export function driftInside(drift: Drift, id: string, size: Size, children: readonly Rect<"toolkit">[]): Drift {
  const solid = children.filter((child) => child.width > 0 && child.height > 0);
  if (solid.length === 0) return drift;
  const all = boundingBox(solid);
  // A lone child that leaves the same room beside and below itself does not do so by chance.
  const room = size.width - all.width;
  const padded = solid.length === 1 && all.x === 0 && all.y === 0 && room === size.height - all.height;
  if (padded && room > 0 && room <= 2 * usualPadding) {
    return within(drift, `${id}:${room}`, knownShift(room / 2), knownShift(room / 2));
  }
  const across = padding(all.x, size.width - right(all));
  // Rows that overflow a scrolling parent hide its padding above them, but not the padding beside them.
  const overflows = all.height > size.height + 2 && across.guess > 0;
  const down = overflows ? { ...across, guess: 0 } : padding(all.y, size.height - bottom(all));
  if (across.most === 0 && down.most === 0) return drift;
  // Room on one axis alone is more often free space than padding.
  const [x, y] =
    across.most > 0 && down.most > 0
      ? [across, down]
      : [
          { ...across, guess: 0 },
          { ...down, guess: 0 },
        ];
  return within(drift, `${id}:${across.most},${down.most}`, x, y);
}

function within(outer: Drift, name: string, x: Shift, y: Shift): Drift {
  return { key: `${outer.key}/${name}`, x: add(outer.x, x), y: add(outer.y, y), parts: { outer, x, y } };
}

/** What a drift's true padding shows of the drifts around it, the innermost first. */
export function paddingsAround({ parts }: Drift, total: Point<"toolkit">): [string, Point<"toolkit">][] {
  const x = parts && outerShare(parts.outer.x, parts.x, total.x);
  const y = parts && outerShare(parts.outer.y, parts.y, total.y);
  if (!parts || typeof x !== "number" || typeof y !== "number") return [];
  return [[parts.outer.key, { x, y }], ...paddingsAround(parts.outer, { x, y })];
}

function outerShare(outer: Shift, own: Shift, total: number): number | null {
  const least = Math.max(outer.least, total - own.most);
  const most = Math.min(outer.most, total - own.least);
  if (most - least <= 2) return Math.max(outer.least, Math.min(outer.most, (least + most) / 2));
  const shares = outer.likely.filter((share) => own.likely.some((rest) => Math.abs(share + rest - total) <= 1));
  const [first] = shares;
  return first !== undefined && shares.every((share) => Math.abs(share - first) <= 1) ? first : null;
}
