import { fromEdges } from "../geometry/rect.js";
import type { Point, Rect } from "../geometry/spaces.js";
import type { Bitmap } from "./picture.js";

/** A card on a window differs from it by about five levels of 255. */
const minStep = 4;
const minSide = 8;
/** Corners may be round, so this share at each end of a side is not looked at. */
const corner = 0.25;
const solid = 0.9;
/** A popover's arrow breaks one of its sides. */
const broken = 0.3;
/** Scaling smears an edge over this many pixels. */
const smear = 3;
const maxPatches = 64;
/** How far beyond a corner a side is followed. */
const runOn = 24;
/** Of an outline's eight ends. A menu is flush with its opener, and may be with a neighbour. */
const maxRunningOn = 2;
/** A popup's corners are no rounder than this. */
const popupRadius = 20;
/** In one side of a popup: its arrow or a submenu, and the pointer. A row of text has many more. */
const maxGaps = 2;
/** Past a popup's border, and short of its rows. */
const paddingDepth = 3;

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
        const left = colourDistance(data, at * 3, (at - 1) * 3) >= minStep;
        const above = colourDistance(data, at * 3, (at - width) * 3) >= minStep;
        this.#down[at] = (this.#down[at - width] ?? 0) + Number(left);
        this.#along[at] = (this.#along[at - 1] ?? 0) + Number(above);
      }
    }
  }

  /** The whole offsets, of at most `dx` and `dy`, that leave `box` in the picture. */
  offsetsWithin(box: Rect<"image">, dx: number, dy: number): Rect<"image"> {
    const { width, height } = this.bitmap;
    const [x0, y0, x1, y1] = edgesOf(box);
    return fromEdges(Math.max(-dx, -x0), Math.max(-dy, -y0), Math.min(dx, width - x1), Math.min(dy, height - y1));
  }

  /**
   * Whether `box`, moved by `dx` and `dy`, is outlined. It is asked for every offset of a search, so it allocates nothing.
   * One that may be broken may also end where the picture does, as a popup that was pushed back onto the screen.
   */
  has(box: Rect<"image">, dx: number, dy: number, mayBeBroken: boolean): boolean {
    const { width, height } = this.bitmap;
    const x0 = Math.round(box.x + dx);
    const y0 = Math.round(box.y + dy);
    const x1 = Math.round(box.x + dx + box.width);
    const y1 = Math.round(box.y + dy + box.height);
    const room = Math.min(x0, y0, width - x1, height - y1);
    if (room < (mayBeBroken ? 0 : 1) || Math.min(x1 - x0, y1 - y0) < minSide) return false;

    const least = mayBeBroken ? broken : solid;
    const left = x0 === 0 ? 1 : share(this.#down, y0 * width + x0, y1 - y0, width);
    if (left < least) return false;
    const right = x1 === width ? 1 : share(this.#down, y0 * width + x1, y1 - y0, width);
    const top = y0 === 0 ? 1 : share(this.#along, y0 * width + x0, x1 - x0, 1);
    const bottom = y1 === height ? 1 : share(this.#along, y1 * width + x0, x1 - x0, 1);
    const solidSides = Number(left >= solid) + Number(right >= solid) + Number(top >= solid) + Number(bottom >= solid);
    return Math.min(right, top, bottom) >= least && solidSides >= 3;
  }

  /**
   * Whether each side of an outline is a line from corner to corner. A box that has slid along two of a popup's sides can
   * have a highlighted row for its top and text for its bottom.
   */
  isClosed(box: Rect<"image">): boolean {
    const { width, height } = this.bitmap;
    const [x0, y0, x1, y1] = edgesOf(box);
    const drawn = (at: number, limit: number, holds: (line: number) => boolean): boolean =>
      at === 0 || at === limit || [at - 1, at, at + 1].some((line) => line < limit && holds(line));
    return (
      [x0, x1].every((x) => drawn(x, width, (line) => isLine(this.#down, y0 * width + line, y1 - y0, width))) &&
      [y0, y1].every((y) => drawn(y, height, (line) => isLine(this.#along, line * width + x0, x1 - x0, 1)))
    );
  }

  /** Whether one colour lies just inside all four sides. It does not where a highlighted row stands in for one of them. */
  isPadded(box: Rect<"image">): boolean {
    const { width, data } = this.bitmap;
    const [x0, y0, x1, y1] = edgesOf(box);
    const [x, y] = [Math.round((x0 + x1) / 2), Math.round((y0 + y1) / 2)];
    const at = (column: number, row: number): number => (row * width + column) * 3;
    return [at(x1 - 1 - paddingDepth, y), at(x, y0 + paddingDepth), at(x, y1 - 1 - paddingDepth)].every(
      (other) => colourDistance(data, at(x0 + paddingDepth, y), other) < minStep,
    );
  }

  /** Whether the sides of an outline end at its corners. Those of one that other things' edges make up run on. */
  standsAlone(box: Rect<"image">): boolean {
    const { width, height } = this.bitmap;
    const [x0, y0, x1, y1] = edgesOf(box);
    const beyond = (from: number, to: number, limit: number): number[] =>
      [from - runOn, to].filter((start) => start >= 0 && start + runOn < limit);
    const columns = [x0, x1].filter((x) => x < width);
    const rows = [y0, y1].filter((y) => y < height);
    const shares = [
      ...beyond(y0, y1, height).flatMap((y) => columns.map((x) => share(this.#down, y * width + x, runOn, width))),
      ...beyond(x0, x1, width).flatMap((x) => rows.map((y) => share(this.#along, y * width + x, runOn, 1))),
    ];
    return shares.filter((each) => each >= solid).length <= maxRunningOn;
  }
}

function edgesOf({ x, y, width, height }: Rect<"image">): Edges {
  return [x, y, x + width, y + height].map(Math.round) as Edges;
}

/** Whether a side has only few gaps, or small ones. */
function isLine(counts: Uint16Array, start: number, length: number, stride: number): boolean {
  const skipped = Math.min(popupRadius, Math.round(length * corner));
  const steps = Array.from({ length: length - 2 * skipped }, (_, index) => {
    const at = start + (skipped + index) * stride;
    return counts[at + stride] !== counts[at];
  });
  const present = steps.filter(Boolean).length / steps.length;
  const gaps = steps.filter((step, index) => !step && steps[index - 1] !== false).length;
  return present >= solid || (present >= broken && gaps <= maxGaps);
}

/** How much of a side, less its corners, has a step. `stride` leads from one of its pixels to the next. */
function share(counts: Uint16Array, start: number, length: number, stride: number): number {
  const skipped = Math.round(length * corner);
  const steps = (counts[start + (length - skipped) * stride] ?? 0) - (counts[start + skipped * stride] ?? 0);
  return steps / (length - 2 * skipped);
}

/**
 * The offsets within `range` at which `votes` is highest, one for each patch of neighbouring ones. A large patch is
 * texture, not an outline, and then nothing is trusted. `spread` is how wide a patch may be.
 */
export function bestOffsets(
  range: Rect<"image">,
  votes: (x: number, y: number) => number,
  spread: number = smear,
): Point<"image">[] {
  let most = 1;
  let patches: Point<"image">[][] = [];
  for (let y = range.y; y <= range.y + range.height; y++) {
    for (let x = range.x; x <= range.x + range.width; x++) {
      const count = votes(x, y);
      if (count < most) continue;
      if (count > most) [most, patches] = [count, []];
      const near = (other: Point<"image">): boolean =>
        Math.abs(other.x - x) <= spread && Math.abs(other.y - y) <= spread;
      const patch = patches.find(([first]) => first && near(first));
      if (patch) patch.push({ x, y });
      else if (patches.length < maxPatches) patches.push([{ x, y }]);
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
