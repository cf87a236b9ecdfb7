import { area, bottom, boundingBox, fromEdges, right } from "../geometry/rect.js";
import type { Rect } from "../geometry/spaces.js";
import { differingPixels, differsAt } from "./change.js";
import type { Bitmap } from "./picture.js";

/** A clock or a counter next changes the digits beside those that it changed last. */
const margin = { x: 96, y: 12 };
/** Changed pixels that are closer together than this belong to one patch. */
const tile = 4;
/** A text cursor changes nearly every pixel of its box, and a digit far fewer. */
const solidShare = 0.85;

interface Patch {
  readonly box: Rect<"image">;
  readonly pixels: number;
}

/** Where a picture may change by itself, going by how these pictures of an untouched window differ. */
export function restlessAreas(pictures: readonly Bitmap[]): Rect<"image">[] {
  return patchesIn(pictures).map(({ box, pixels }) => {
    const isCursor = pixels >= solidShare * area(box) && blinks(pictures, box);
    return isCursor
      ? box
      : fromEdges(box.x - margin.x, box.y - margin.y, right(box) + margin.x, bottom(box) + margin.y);
  });
}

/** The stroke that turns a 5 into a 6 is solid too, but only a cursor comes back to how it was. */
function blinks([first, ...later]: readonly Bitmap[], box: Rect<"image">): boolean {
  if (!first) return false;
  const pixel = (box.y + (box.height >> 1)) * first.width + box.x + (box.width >> 1);
  const differs = later.map((each) => differsAt(first, each, pixel));
  return differs.includes(true) && differs.lastIndexOf(false) > differs.indexOf(true);
}

function patchesIn([first, ...later]: readonly Bitmap[]): Patch[] {
  if (!first) return [];
  const tiles = new Map<number, Patch>();
  const row = Math.ceil(first.width / tile) + 1;
  for (const pixel of new Set(later.flatMap((each) => differingPixels(first, each)))) {
    const box = { x: pixel % first.width, y: Math.floor(pixel / first.width), width: 1, height: 1 };
    const key = Math.floor(box.y / tile) * row + Math.floor(box.x / tile);
    tiles.set(key, joined({ box, pixels: 1 }, tiles.get(key)));
  }
  const patches: Patch[] = [];
  for (const [start, own] of tiles) {
    let patch = own;
    tiles.delete(start);
    for (const open = [start]; open.length > 0;) {
      const key = open.pop() as number;
      for (const near of [-row - 1, -row, -row + 1, -1, 1, row - 1, row, row + 1].map((step) => key + step)) {
        patch = joined(patch, tiles.get(near));
        if (tiles.delete(near)) open.push(near);
      }
    }
    patches.push(patch);
  }
  return patches;
}

function joined(a: Patch, b: Patch | undefined): Patch {
  return b ? { box: boundingBox([a.box, b.box]), pixels: a.pixels + b.pixels } : a;
}
