import { TruepointError } from "./errors.js";
import type { Bounds } from "./results/common.js";

/** The pixels from x0,y0 up to, but not including, x1,y1. */
export function parseRegion(text: string): Bounds {
  const numbers = text
    .replace(/[()[\]]/g, " ")
    .trim()
    .split(/\s*,\s*|\s+/)
    .map((part) => (/^\s*-?\d{1,9}(\.\d+)?\s*$/.test(part) ? Math.floor(Number(part)) : NaN));
  const [x = NaN, y = NaN, right = NaN, bottom = NaN] = numbers;
  if (numbers.length === 4 && right > x && bottom > y) return { x, y, width: right - x, height: bottom - y };
  throw new TruepointError("invalid_arguments", `${JSON.stringify(text)} is not a region.`, {
    fix: "Write its top left and then its bottom right corner as x0,y0,x1,y1, such as 300,200,700,450.",
  });
}
