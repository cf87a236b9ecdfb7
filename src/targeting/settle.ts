import type { Frame } from "./bind.js";
import { place } from "./place.js";
import { walk, type Walk } from "./walk.js";

export async function settledWalk(frame: Frame): Promise<Walk> {
  return walk(await place(frame));
}
