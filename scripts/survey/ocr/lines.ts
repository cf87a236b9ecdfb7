import type { Bounds } from "../../../src/contract/results/common.js";
import { union } from "../rectangles.js";

/** One byte for each pixel. */
export interface Grey {
  data: Uint8Array;
  width: number;
  height: number;
}

/** The least step between neighbours that counts as the side of a stroke. Disabled text has little more. */
const contrast = 22;
/** In layout units. A longer upright stroke is a border, and a wider gap is not inside a word. */
const sizes = { stroke: 17, gap: 6, space: 9, minHeight: 5, maxHeight: 30, maxWidth: 700 };

/** No row of a word's letters is dark for this much of its width. */
const ruleShare = 0.85;
/** In pixels. A wider gap lies between two lines, and not below a dot or an accent. */
const lineGap = 3;

interface Blob {
  left: number;
  top: number;
  right: number;
  bottom: number;
  mergedInto?: Blob;
}

/**
 * Finds what may be a line of text: a run of short upright strokes that stand close together. Only steps from left to
 * right are looked at, so underlines and the level borders of controls are never seen.
 */
export function linesIn(picture: Grey, scale: number): Bounds[] {
  const strokes = strokesOf(picture, Math.round(sizes.stroke * scale));
  const blobs: Blob[] = [];
  let above: { from: number; to: number; blob: Blob }[] = [];
  for (let y = 0; y < picture.height; y++) {
    const row = strokes.subarray(y * picture.width, (y + 1) * picture.width);
    above = runsOf(row, sizes.gap * scale).map(([from, to]) => {
      const blob = { left: from, top: y, right: to, bottom: y };
      blobs.push(blob);
      for (const run of above) if (run.from <= to + 1 && run.to >= from - 1) merge(rootOf(run.blob), blob);
      return { from, to, blob };
    });
  }
  const words = blobs
    .filter(({ mergedInto }) => !mergedInto)
    .map(({ left, top, right, bottom }) => ({ x: left, y: top, width: right - left + 1, height: bottom - top + 1 }))
    .filter(({ height }) => height >= sizes.minHeight * scale && height <= sizes.maxHeight * scale);
  return joined(words, sizes.space * scale).filter(
    ({ width, height }) => width >= height && width <= sizes.maxWidth * scale,
  );
}

/** Words that are level with each other, and at most a space apart, are one line. */
function joined(words: Bounds[], space: number): Bounds[] {
  const lines: Bounds[] = [];
  for (const word of words.sort((a, b) => a.x - b.x)) {
    const index = lines.findLastIndex((line) => {
      const level = Math.min(line.y + line.height, word.y + word.height) - Math.max(line.y, word.y);
      return word.x - line.x - line.width <= space && level >= 0.55 * Math.max(line.height, word.height);
    });
    if (index < 0) lines.push(word);
    else lines[index] = union([lines[index]!, word]);
  }
  return lines;
}

function strokesOf({ data, width, height }: Grey, longest: number): Uint8Array {
  const strokes = new Uint8Array(width * height);
  const lengths = new Uint16Array(width);
  for (let y = 0; y < height; y++) {
    for (let x = 1, at = y * width + 1; x < width; x++, at++) {
      const length = (lengths[x] = Math.abs(data[at]! - data[at - 1]!) >= contrast ? lengths[x]! + 1 : 0);
      if (length > 0 && length <= longest) strokes[at] = 1;
      else if (length === longest + 1) for (let back = 1; back < length; back++) strokes[at - back * width] = 0;
    }
  }
  return strokes;
}

function runsOf(row: Uint8Array, gap: number): [from: number, to: number][] {
  const runs: [number, number][] = [];
  for (let x = row.indexOf(1); x >= 0; x = row.indexOf(1, x + 1)) {
    const last = runs.at(-1);
    if (last && x - last[1] <= gap) last[1] = x;
    else runs.push([x, x]);
  }
  return runs;
}

function rootOf(blob: Blob): Blob {
  let root = blob;
  while (root.mergedInto) root = root.mergedInto;
  return root;
}

function merge(old: Blob, into: Blob): void {
  if (old === into) return;
  into.left = Math.min(into.left, old.left);
  into.top = Math.min(into.top, old.top);
  into.right = Math.max(into.right, old.right);
  old.mergedInto = into;
}

/** A part of a picture as black on white, whatever its colours. The median of its rim is taken for the background. */
export function stripOf(picture: Grey, { x, y, width, height }: Bounds): Grey {
  const data = new Uint8Array(width * height);
  for (let row = 0; row < height; row++) {
    const start = (y + row) * picture.width + x;
    data.set(picture.data.subarray(start, start + width), row * width);
  }
  const rim = data.filter((_, at) => at < width || at >= data.length - width || (at + 1) % width < 2).sort();
  const background = rim[rim.length >> 1]!;
  const range = data.reduce((most, level) => Math.max(most, Math.abs(level - background)), 1);
  return { data: data.map((level) => 255 - (255 * Math.abs(level - background)) / range), width, height };
}

/** The box of what is dark in a strip, between two columns. What lies beyond a level rule or a gap is another line's. */
export function inkOf({ data, width, height }: Grey, from: number, to: number): Bounds | null {
  const [first, last] = [Math.max(from, 0), Math.min(to, width)];
  const bands: Bounds[][] = [[]];
  for (let y = 0; y < height; y++) {
    const dark: number[] = [];
    for (let x = first; x < last; x++) if (data[y * width + x]! <= 140) dark.push(x);
    const [left] = dark;
    if (dark.length > Math.max(height, ruleShare * (last - first))) bands.push([]);
    else if (left !== undefined) {
      if (y - (bands.at(-1)!.at(-1)?.y ?? y) > lineGap) bands.push([]);
      bands.at(-1)!.push({ x: left, y, width: dark.at(-1)! - left + 1, height: 1 });
    }
  }
  const [tallest = []] = bands.sort((a, b) => b.length - a.length);
  return tallest.length > 0 ? union(tallest) : null;
}
