import type { Bitmap, Source } from "./picture.js";

/** Dithering and scaling move a channel by less than this. */
const noise = 8;

export function isIdentical(a: Source, b: Source): boolean {
  const bytes = (source: Source): Buffer => ("png" in source ? source.png : source.data);
  return bytes(a).equals(bytes(b));
}

export function differsAt(a: Bitmap, b: Bitmap, pixel: number): boolean {
  const apart = (at: number): boolean => Math.abs((a.data[at] ?? 0) - (b.data[at] ?? 0)) >= noise;
  return apart(3 * pixel) || apart(3 * pixel + 1) || apart(3 * pixel + 2);
}

/** How many pixels differ between two pictures; all of them, if their sizes do. */
export function changedPixels(a: Bitmap, b: Bitmap): number {
  if (a.width !== b.width || a.height !== b.height) return Infinity;
  let changed = 0;
  for (let pixel = 0; pixel < a.width * a.height; pixel++) if (differsAt(a, b, pixel)) changed++;
  return changed;
}
