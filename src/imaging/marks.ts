import { area, bottom, encloses, grow, intersect, right } from "../geometry/rect.js";
import type { Rect } from "../geometry/spaces.js";
import type { Bitmap } from "./picture.js";

type Box = Rect<"image">;

export interface Mark {
  /** Letters and digits only, since it goes into SVG. */
  readonly label: string;
  readonly box: Box;
}

const tagHeight = 13;
const glyphWidth = 7;
/** Dark enough for white letters. Neighbours get different ones, so that a tag can be told to its frame. */
const colours = ["#d0021b", "#0b57d0", "#00782a", "#8e1bb5", "#b34d00", "#00707f"];
/** Neighbouring pixels that differ by this much are part of a letter or an icon. */
const inkContrast = 24;
/** What it costs a tag to cover one pixel of each. */
const costs = { tag: 50, ink: 4, other: 0.6, own: 0.15 } as const;

function inkUnder({ data, width }: Bitmap, box: Box): number {
  let ink = 0;
  for (let y = box.y; y < bottom(box); y++) {
    for (let at = (y * width + box.x) * 3 + 1, end = at + (box.width - 1) * 3; at < end; at += 3) {
      if (Math.abs((data[at] ?? 0) - (data[at + 3] ?? 0)) > inkContrast) ink++;
    }
  }
  return ink;
}

/** Touching the box from outside, and then in its corners. */
function spotsAround(box: Box, width: number): Box[] {
  const [west, east] = [box.x, right(box) - width];
  const [north, south] = [box.y, bottom(box) - tagHeight];
  const spots = [
    [west, north - tagHeight],
    [west - width, north],
    [east, north - tagHeight],
    [west, bottom(box)],
    [right(box), north],
    [east, bottom(box)],
    [west, north],
    [east, north],
    [west, south],
    [east, south],
  ] as const;
  return spots.map(([x, y]) => ({ x, y, width, height: tagHeight }));
}

/** Puts each tag where it hides the least: no other tag, then no letters or icons, then no control. */
export function placeTags(bitmap: Bitmap, marks: readonly Mark[]): Box[] {
  const tags: Box[] = [];
  const overlap = (spot: Box, boxes: Box[]): number =>
    boxes.reduce((sum, box) => sum + area(intersect(spot, box) ?? { width: 0, height: 0 }), 0);
  const inPicture = (spot: Box): Box => ({
    ...spot,
    x: Math.max(0, Math.min(spot.x, bitmap.width - spot.width)),
    y: Math.max(0, Math.min(spot.y, bitmap.height - spot.height)),
  });

  for (const { label, box } of marks) {
    const others = marks.map((other) => other.box).filter((other) => !encloses(other, box));
    const spots = spotsAround(box, label.length * glyphWidth + 4).map(inPicture);
    const cost = (spot: Box): number =>
      costs.tag * overlap(spot, tags) +
      costs.ink * inkUnder(bitmap, spot) +
      costs.other * overlap(spot, others) +
      costs.own * overlap(spot, [box]);
    const prices = spots.map(cost);
    tags.push(spots[prices.indexOf(Math.min(...prices))] as Box);
  }
  return tags;
}

/** An overlay of the picture's size, with a frame around each box and a tag of the same colour on it. */
export function marksSvg(bitmap: Bitmap, marks: readonly Mark[]): string {
  const colourOf = (index: number): string => colours[index % colours.length] ?? "";
  const rect = ({ x, y, width, height }: Box, style: string): string =>
    `<rect x="${x}" y="${y}" width="${width}" height="${height}" ${style}/>`;
  const frames = marks.map(({ box }, index) => rect(grow(box, 0.5), `fill="none" stroke="${colourOf(index)}"`));
  const tags = placeTags(bitmap, marks).map((tag, index) => {
    const label = marks[index]?.label.replace(/\W/g, "");
    const text = `<text x="${tag.x + tag.width / 2}" y="${bottom(tag) - 2}" fill="#fff">${label}</text>`;
    return rect(tag, `fill="${colourOf(index)}"`) + text;
  });
  const font = `font-family="DejaVu Sans Mono, Liberation Mono, monospace" font-size="12" font-weight="bold" text-anchor="middle"`;
  const size = `width="${bitmap.width}" height="${bitmap.height}"`;
  return `<svg xmlns="http://www.w3.org/2000/svg" ${size} ${font}>${frames.join("")}${tags.join("")}</svg>`;
}
