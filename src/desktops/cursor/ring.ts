import type { Point } from "../../geometry/spaces.js";

/** In layout units. The colour is `0xrrggbb`. */
export const ringLook = { size: 28, thickness: 4, colour: 0x00b8ff } as const;

/** The ring's pixels, from its top left. */
export function ringPixels(): [x: number, y: number][] {
  const { size, thickness } = ringLook;
  const radius = size / 2;
  return Array.from({ length: size * size }, (_, at): [number, number] => [at % size, Math.floor(at / size)]).filter(
    ([x, y]) => Math.abs(Math.hypot(x + 0.5 - radius, y + 0.5 - radius) - (radius - thickness / 2)) <= thickness / 2,
  );
}

export const cornerOf = ({ x, y }: Point<"layout">): Point<"layout"> => ({
  x: Math.round(x - ringLook.size / 2),
  y: Math.round(y - ringLook.size / 2),
});
