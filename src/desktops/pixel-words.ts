import type { Point, Size } from "../geometry/spaces.js";
import type { Pixels } from "./desktop.js";

/** How a pixel lies in a word of 32 bits: how far to shift it to the right for the top eight bits of each colour. */
export type WordFormat = readonly [red: number, green: number, blue: number];

export const blackPixels = ({ width, height }: Size): Pixels => ({
  width,
  height,
  channels: 3,
  data: Buffer.alloc(width * height * 3),
});

/** Copies rows of such words into a picture of three channels. */
export function pasteWords(
  { data, width }: Pixels,
  source: Buffer,
  [red, green, blue]: WordFormat,
  at: Point<"image"> & Size,
): void {
  const words = new DataView(source.buffer, source.byteOffset, source.length);
  for (let row = 0, from = 0; row < at.height; row++) {
    for (let column = 0, to = ((at.y + row) * width + at.x) * 3; column < at.width; column++, from += 4) {
      const word = words.getUint32(from, true);
      data[to++] = word >>> red;
      data[to++] = word >>> green;
      data[to++] = word >>> blue;
    }
  }
}
