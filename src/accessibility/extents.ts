import type { Rect } from "../geometry/spaces.js";

export const coordinates = { screen: 0, window: 1, parent: 2 } as const;
export type Coordinates = keyof typeof coordinates;

/** Hidden widgets report the lowest 32-bit number, or uninitialised memory. */
const farthest = 1 << 24;

/** Null for the numbers that a toolkit gives when it has no place for a node. */
export function rectOf(numbers: [x: number, y: number, width: number, height: number]): Rect<"toolkit"> | null {
  const [x, y, width, height] = numbers;
  const valid = width >= 0 && height >= 0 && numbers.every((number) => Math.abs(number) < farthest);
  return valid ? { x, y, width, height } : null;
}
