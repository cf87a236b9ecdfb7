import type { Point, Rect } from "../geometry/spaces.js";
import type { Bitmap } from "./picture.js";

/** A card on a window differs from it by about five levels of 255. */
const leastStep = 4;
const leastSide = 8;
/** Corners may be round, so this share at each end of a side is not looked at. */
const corner = 0.25;
const solid = 0.9;
/** A popover's arrow breaks one of its sides. */
const broken = 0.3;
/** Scaling smears an edge over this many pixels. */
const smear = 3;
const mostPatches = 64;
/** How far beyond a corner a side is followed. */
const runOn = 24;
/** Of an outline's eight ends. A menu is flush with its opener, and may be with a neighbour. */
const mostRunningOn = 2;

type Edges = [left: number, top: number, right: number, bottom: number];

export function colourDistance(data: Buffer, a: number, b: number): number {
  const of = (channel: number): number => Math.abs((data[a + channel] ?? 0) - (data[b + channel] ?? 0));
  return Math.max(of(0), of(1), of(2));
}

/** Says in constant time whether a rectangle is drawn at a place: whether the colour steps along each of its sides. */
export class Outlines {
  /** Running counts of steps: down each column's left edge, and along each row's top edge. */
  readonly #down: Uint16Array;
  readonly #along: Uint16Array;

  constructor(private readonly bitmap: Bitmap) {
    const { width, height, data } = bitmap;
    this.#down = new Uint16Array(width * height);
    this.#along = new Uint16Array(width * height);
    for (let y = 1; y < height; y++) {
      for (let at = y * width + 1; at < (y + 1) * width; at++) {
        const left = colourDistance(data, at * 3, (at - 1) * 3) >= leastStep;
        const above = colourDistance(data, at * 3, (at - width) * 3) >= leastStep;
        this.#down[at] = (this.#down[at - width] ?? 0) + Number(left);
        this.#along[at] = (this.#along[at - 1] ?? 0) + Number(above);
      }
    }
  }

  /** Whether `box`, moved by `dx` and `dy`, is outlined. It is asked for every offset of a search, so it allocates nothing. */
  has(box: Rect<"image">, dx: number, dy: number, mayBeBroken: boolean): boolean {
    const { width, height } = this.bitmap;
    const x0 = Math.round(box.x + dx);
    const y0 = Math.round(box.y + dy);
    const x1 = Math.round(box.x + dx + box.width);
    const y1 = Math.round(box.y + dy + box.height);
    if (x0 < 1 || y0 < 1 || x1 >= width || y1 >= height || Math.min(x1 - x0, y1 - y0) < leastSide) return false;

    const least = mayBeBroken ? broken : solid;
    const left = share(this.#down, y0 * width + x0, y1 - y0, width);
    if (left < least) return false;
    const right = share(this.#down, y0 * width + x1, y1 - y0, width);
    const top = share(this.#along, y0 * width + x0, x1 - x0, 1);
    const bottom = share(this.#along, y1 * width + x0, x1 - x0, 1);
    const solidSides = Number(left >= solid) + Number(right >= solid) + Number(top >= solid) + Number(bottom >= solid);
    return Math.min(right, top, bottom) >= least && solidSides >= 3;
  }

  /** Whether the sides of an outline end at its corners. Those of one that other things' edges make up run on. */
  standsAlone(box: Rect<"image">): boolean {
    const { width, height } = this.bitmap;
    const [x0, y0, x1, y1] = [box.x, box.y, box.x + box.width, box.y + box.height].map(Math.round) as Edges;
    const beyond = (from: number, to: number, limit: number): number[] =>
      [from - runOn, to].filter((start) => start >= 0 && start + runOn < limit);
    const shares = [
      ...beyond(y0, y1, height).flatMap((y) => [x0, x1].map((x) => share(this.#down, y * width + x, runOn, width))),
      ...beyond(x0, x1, width).flatMap((x) => [y0, y1].map((y) => share(this.#along, y * width + x, runOn, 1))),
    ];
    return shares.filter((each) => each >= solid).length <= mostRunningOn;
  }
}

/** How much of a side, less its corners, has a step. `stride` leads from one of its pixels to the next. */
function share(counts: Uint16Array, start: number, length: number, stride: number): number {
  const skipped = Math.round(length * corner);
  const steps = (counts[start + (length - skipped) * stride] ?? 0) - (counts[start + skipped * stride] ?? 0);
  return steps / (length - 2 * skipped);
}

/**
 * The offsets within `range` at which `votes` is highest, one for each patch of neighbouring ones. A large patch is
 * texture, not an outline, and then nothing is trusted.
 */
export function bestOffsets(range: Rect<"image">, votes: (x: number, y: number) => number): Point<"image">[] {
  let most = 1;
  let patches: Point<"image">[][] = [];
  for (let y = range.y; y <= range.y + range.height; y++) {
    for (let x = range.x; x <= range.x + range.width; x++) {
      const count = votes(x, y);
      if (count < most) continue;
      if (count > most) [most, patches] = [count, []];
      const near = (other: Point<"image">): boolean => Math.abs(other.x - x) <= smear && Math.abs(other.y - y) <= smear;
      const patch = patches.find(([first]) => first && near(first));
      if (patch) patch.push({ x, y });
      else if (patches.length < mostPatches) patches.push([{ x, y }]);
    }
  }
  const mean = (patch: Point<"image">[], axis: "x" | "y"): number =>
    patch.reduce((sum, point) => sum + point[axis], 0) / patch.length;
  const centres = patches.map((patch) => ({ x: mean(patch, "x"), y: mean(patch, "y") }));
  const touching = centres.some((a, index) =>
    centres.slice(index + 1).some((b) => Math.abs(a.x - b.x) <= 2 * smear && Math.abs(a.y - b.y) <= 2 * smear),
  );
  return touching ? [] : centres;
}
