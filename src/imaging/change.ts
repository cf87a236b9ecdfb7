import type { Bitmap, Source } from "./picture.js";

/** Dithering and scaling move a channel by less than this. */
const noise = 8;

export function isIdentical(a: Source, b: Source): boolean {
  const bytes = (source: Source): Buffer => ("png" in source ? source.png : source.data);
  return bytes(a).equals(bytes(b));
}

export function differsAt(a: Bitmap, b: Bitmap, pixel: number): boolean {
  for (let at = 3 * pixel; at < 3 * pixel + 3; at++)
    if (Math.abs((a.data[at] ?? 0) - (b.data[at] ?? 0)) >= noise) return true;
  return false;
}

/** The numbers of the pixels that differ between two pictures of one size, in order. */
export function differingPixels(a: Bitmap, b: Bitmap): number[] {
  const pixels: number[] = [];
  for (let start = 0; start < a.width * a.height; start += a.width) {
    const [from, to] = [3 * start, 3 * (start + a.width)];
    if (a.data.compare(b.data, from, to, from, to) === 0) continue;
    for (let pixel = start; pixel < start + a.width; pixel++) if (differsAt(a, b, pixel)) pixels.push(pixel);
  }
  return pixels;
}

/** How many pixels differ between two pictures; all of them, if their sizes do. */
export function changedPixels(a: Bitmap, b: Bitmap): number {
  return a.width === b.width && a.height === b.height ? differingPixels(a, b).length : Infinity;
}
