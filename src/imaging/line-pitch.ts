import { colourDistance } from "./outlines.js";
import type { Bitmap } from "./picture.js";

const minContrast = 24;

/** Which of some distances, in pixels, lies between the lines of a picture of text. Null if none is clearly the best. */
export function linePitch({ width, height, data }: Bitmap, candidates: readonly number[]): number | null {
  // Letters change colour along a row, and the gaps between lines do not.
  const ink = Array.from({ length: height }, (_, y) => {
    let edges = 0;
    for (let at = y * width + 1; at < (y + 1) * width; at++)
      if (colourDistance(data, at * 3, (at - 1) * 3) >= minContrast) edges++;
    return Math.sqrt(edges);
  });
  const rises = ink.map((amount, y) => amount - (ink[y - 1] ?? amount));
  const likeness = (pitch: number): number =>
    [1, 2, 3].reduce(
      (sum, lines) =>
        sum + rises.reduce((part, rise, y) => part + rise * (rises[y + Math.round(lines * pitch)] ?? 0), 0),
      0,
    );
  const [best, next] = candidates.map((pitch) => ({ pitch, score: likeness(pitch) })).sort((a, b) => b.score - a.score);
  return best && best.score > 1.2 * Math.max(0, next?.score ?? 0) ? best.pitch : null;
}
