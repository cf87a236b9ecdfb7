import type { Bitmap } from "./picture.js";

/** Dithering and scaling move a channel by less than this. */
const noise = 8;

/** How many pixels differ between two pictures; all of them, if their sizes do. */
export function changedPixels(a: Bitmap, b: Bitmap): number {
  if (a.width !== b.width || a.height !== b.height) return Infinity;
  const differs = (at: number): boolean => Math.abs((a.data[at] ?? 0) - (b.data[at] ?? 0)) >= noise;
  let changed = 0;
  for (let at = 0; at < a.data.length; at += 3) if (differs(at) || differs(at + 1) || differs(at + 2)) changed++;
  return changed;
}
