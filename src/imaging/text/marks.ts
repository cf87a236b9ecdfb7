import { area } from "../../geometry/rect.js";
import type { Rect } from "../../geometry/spaces.js";
import type { Bitmap } from "../picture.js";
import { Components, link } from "./components.js";

/** Something that is drawn on a plain background: a letter, a dot, an icon, a border. */
export interface Mark {
  readonly label: number;
  readonly box: Rect<"image">;
  /** The share of its box that it covers. */
  readonly fill: number;
  /** The same number for all that lies on one button, field or page. */
  readonly background: number;
  /** How far its strongest pixel is from the background's colour. */
  readonly contrast: number;
}

/** A picture without its backgrounds, so that light on dark is the same as dark on light. */
export interface Ink {
  readonly width: number;
  /** How far each pixel is from the colour of its background. */
  readonly levels: Uint8Array;
  /** The mark that each pixel belongs to, or 0. */
  readonly labels: Int32Array;
  readonly marks: Mark[];
}

/** Neighbours in a gradient or behind a translucent window differ by no more than this. */
const smooth = 3;
/** Disabled text has more contrast than this, and the blur between two lines has less. */
const minContrast = 32;
/** In layout units. A plain area is a background if it is a solid patch, or too large for a letter. */
const patch = { width: 16, height: 8, fill: 0.55 };
export const largestLetter = 72;

/** `scale` is the picture's pixels for each layout unit. */
export function inkOf(picture: Bitmap, scale: number): Ink {
  const { width, height, data } = picture;
  const plain = new Components(smoothLinks(picture), width);
  const isBackground = backgroundsAmong(plain, scale);
  const backgroundAt = (at: number): number => (isBackground[plain.labels[at] ?? 0] ? plain.labels[at]! : 0);
  const levels = new Uint8Array(width * height);
  const backgrounds = new Int32Array(width * height);
  const onEdge = new Uint8Array(width * height);
  const around = [1, 2, width, -width, 2 * width, -2 * width];
  /** For each column, the last background that was seen in it. */
  const above = new Int32Array(width);
  for (let row = 0; row < levels.length; row += width) {
    for (let at = row; at < row + width;) {
      if (backgroundAt(at)) {
        above[at - row] = plain.labels[at++]!;
        continue;
      }
      const start = at;
      while (at < row + width && !backgroundAt(at)) at++;
      const before = start > row ? start - 1 : Math.min(at, row + width - 1);
      const after = at < row + width ? at : before;
      // Between two different backgrounds, a pixel is on the one that its column was on.
      for (let each = start; each < at; each++) {
        const behind = plain.labels[after] === above[each - row] ? after : before;
        if ((levels[each] = distance(data, 3 * each, 3 * behind)) < minContrast) continue;
        backgrounds[each] = plain.labels[behind]!;
        const isOther = (step: number): boolean =>
          backgroundAt(each + step) !== 0 && distance(data, 3 * (each + step), 3 * behind) >= minContrast;
        onEdge[each] = Number(around.some(isOther));
      }
    }
  }
  eraseBorders(levels, width, scale);
  const drawn = new Components(inkLinks(levels, width), width);
  return { width, levels, labels: drawn.labels, marks: marksOf(drawn, levels, backgrounds, onEdge) };
}

/** An upright line that is thin, and longer than any letter, would take every letter that touches it for its own. */
function eraseBorders(levels: Uint8Array, width: number, scale: number): void {
  const aside = Math.ceil(3 * scale);
  const lengths = new Int32Array(width);
  const borders: number[] = [];
  for (let row = 0; row <= levels.length; row += width) {
    for (let x = 0; x < width; x++) {
      const length = lengths[x]!;
      lengths[x] = row < levels.length && levels[row + x]! >= minContrast ? length + 1 : 0;
      if (lengths[x] !== 0 || length <= largestLetter * scale) continue;
      const run = Array.from({ length }, (_, up) => row + x - (up + 1) * width);
      const thin = run.filter(
        (at) => (levels[at - aside] ?? 0) < minContrast && (levels[at + aside] ?? 0) < minContrast,
      );
      if (thin.length >= 0.6 * length) borders.push(...run);
    }
  }
  for (const at of borders) levels[at] = 0;
}

function inkLinks(levels: Uint8Array, width: number): Uint8Array {
  const links = new Uint8Array(levels.length);
  for (let at = 0; at < levels.length; at++) {
    if (levels[at]! < minContrast) continue;
    const x = at % width;
    links[at] =
      link.counts |
      (links[at - width] ? link.up : 0) |
      (x > 0 && links[at - 1] ? link.left : 0) |
      (x > 0 && links[at - width - 1] ? link.upLeft : 0) |
      (x < width - 1 && links[at - width + 1] ? link.upRight : 0);
  }
  return links;
}

/** Weighted as brightness is, which evens out the coloured fringes of subpixel text. */
function distance(data: Buffer, a: number, b: number): number {
  const red = Math.abs(data[a]! - data[b]!);
  const green = Math.abs(data[a + 1]! - data[b + 1]!);
  const blue = Math.abs(data[a + 2]! - data[b + 2]!);
  return (77 * red + 150 * green + 29 * blue) >> 8;
}

function smoothLinks({ width, height, data }: Bitmap): Uint8Array {
  const links = new Uint8Array(width * height);
  for (let row = 0; row < links.length; row += width) {
    for (let at = row; at < row + width; at++) {
      links[at] =
        link.counts |
        (at > row && distance(data, 3 * at, 3 * at - 3) <= smooth ? link.left : 0) |
        (row > 0 && distance(data, 3 * at, 3 * (at - width)) <= smooth ? link.up : 0);
    }
  }
  return links;
}

function backgroundsAmong(plain: Components, scale: number): Uint8Array {
  const isBackground = new Uint8Array(plain.count + 1);
  const least = patch.width * patch.height * patch.fill * scale ** 2;
  for (let label = 1; label <= plain.count; label++) {
    if (plain.areas[label]! < least) continue;
    const box = plain.boxOf(label);
    if (box.width < patch.width * scale || box.height < patch.height * scale) continue;
    const isLarge = Math.max(box.width, box.height) > largestLetter * scale;
    isBackground[label] = Number(isLarge || plain.areas[label]! >= patch.fill * area(box));
  }
  return isBackground;
}

/** What lies mostly on the edge between two backgrounds, as a button's round corner does, is left out. */
function marksOf(drawn: Components, levels: Uint8Array, backgrounds: Int32Array, onEdge: Uint8Array): Mark[] {
  const edgePixels = new Int32Array(drawn.count + 1);
  const contrasts = new Uint8Array(drawn.count + 1);
  const behind = new Int32Array(drawn.count + 1);
  for (let at = 0; at < levels.length; at++) {
    const label = drawn.labels[at]!;
    if (label === 0) continue;
    // Its first pixel is on its outside, and never in the hole of a large letter.
    behind[label] ||= backgrounds[at]!;
    edgePixels[label]! += onEdge[at]!;
    if (levels[at]! > contrasts[label]!) contrasts[label] = levels[at]!;
  }
  return Array.from({ length: drawn.count }, (_, index) => {
    const [label, box] = [index + 1, drawn.boxOf(index + 1)];
    return {
      label,
      box,
      fill: drawn.areas[label]! / area(box),
      background: behind[label]!,
      contrast: contrasts[label]!,
    };
  }).filter(({ label }) => edgePixels[label]! < 0.6 * drawn.areas[label]!);
}
