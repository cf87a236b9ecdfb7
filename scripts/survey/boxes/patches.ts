import sharp from "sharp";
import type { Bounds } from "../../../src/contract/results/common.js";
import { colourAt, levels, mixes } from "./palette.js";

/** A connected area in one colour of the palette. Its box is in whole pixels of the view. */
export interface Patch {
  colour: string;
  box: Bounds;
}

interface Pixels {
  data: Buffer;
  width: number;
  height: number;
}

/** Left, top, right and bottom pixel, all included. */
type Span = [number, number, number, number];

const none = 255;
const tolerance = 3;
const levelOf = Uint8Array.from({ length: 256 }, (_, value) =>
  levels.findIndex((level) => Math.abs(level - value) <= tolerance),
);

/** The picture has the monitor's own pixels, which may be more than the view's. */
export async function patchesIn(png: Buffer, viewWidth: number): Promise<Patch[]> {
  const { data, info } = await sharp(png).removeAlpha().raw().toBuffer({ resolveWithObject: true });
  const pixels = { data, width: info.width, height: info.height };
  const marks = marksOf(pixels);
  const patches: Patch[] = [];
  for (let at = 0; at < marks.length; at++) {
    const mark = marks[at] ?? none;
    // Text and scaling leave stray pixels and lines of any colour.
    if (mark === none || !startsBlock(marks, at, pixels.width)) continue;
    const edges = refine(pixels, flood(marks, at, pixels.width), mixes[mark] ?? []);
    const [x = 0, y = 0, right = 0, bottom = 0] = edges.map((edge) => Math.round((edge * viewWidth) / pixels.width));
    patches.push({ colour: colourAt(mark), box: { x, y, width: right - x, height: bottom - y } });
  }
  return patches;
}

function marksOf({ data, width, height }: Pixels): Uint8Array {
  const marks = new Uint8Array(width * height);
  for (let at = 0; at < marks.length; at++) {
    const [red, green, blue] = [levelOf[data[3 * at]!]!, levelOf[data[3 * at + 1]!]!, levelOf[data[3 * at + 2]!]!];
    marks[at] = (red | green | blue) === none ? none : (red * levels.length + green) * levels.length + blue;
  }
  return marks;
}

function startsBlock(marks: Uint8Array, at: number, width: number): boolean {
  return [0, 1, 2].every((down) => [0, 1, 2].every((across) => marks[at + down * width + across] === marks[at]));
}

function flood(marks: Uint8Array, start: number, width: number): Span {
  const mark = marks[start];
  let [left, top, right, bottom] = [Infinity, Infinity, 0, 0];
  const stack = [start];
  for (let at = stack.pop(); at !== undefined; at = stack.pop()) {
    if (marks[at] !== mark) continue;
    marks[at] = none;
    const [x, y] = [at % width, Math.floor(at / width)];
    [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y)];
    stack.push(at - 1, at + 1, at - width, at + width);
  }
  return [left, top, right, bottom];
}

/** At a fractional scale an edge runs through a pixel, whose blend says where. */
function refine({ data, width }: Pixels, [left, top, right, bottom]: Span, fill: number[]): number[] {
  const colour = (x: number, y: number): number[] => fill.map((_, channel) => data[3 * (y * width + x) + channel] ?? 0);
  const distance = (other: number[]): number => Math.hypot(...other.map((level, channel) => level - fill[channel]!));
  const covered = (x: number, y: number, dx: number, dy: number): number => {
    const beyond = distance(colour(x + 2 * dx, y + 2 * dy));
    return beyond === 0 ? 0 : Math.max(0, 1 - distance(colour(x + dx, y + dy)) / beyond);
  };
  const [x, y] = [(left + right) >> 1, (top + bottom) >> 1];
  return [
    left - covered(left, y, -1, 0),
    top - covered(x, top, 0, -1),
    right + 1 + covered(right, y, 1, 0),
    bottom + 1 + covered(x, bottom, 0, 1),
  ];
}
