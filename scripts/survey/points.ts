import type { Bounds, ElementInfo, ImagePoint } from "../../src/contract/results/common.js";
import type { Random } from "./random.js";
import { describe, type Step } from "./records.js";

export type Choice = Pick<Step, "kind" | "point" | "aimedAt">;
export type Control = ElementInfo & { bounds: Bounds; point: ImagePoint };

export interface Field {
  controls: Control[];
  /** Those that the round's clicks have brought up, such as a menu's items. */
  fresh: Control[];
  window: Bounds;
  /** No point lies outside this. */
  limits: Bounds;
}

const mix = { aimed: 11, edge: 4, anywhere: 5 };
const edgeReach = 4;
/** Without a preference, nearly every open menu would only be dismissed. */
const freshShare = 0.65;

const clamp = (value: number, start: number, length: number): number =>
  Math.floor(Math.min(Math.max(value, start), start + length - 1));

const into = (box: Bounds, { x, y }: ImagePoint): ImagePoint => ({
  x: clamp(x, box.x, box.width),
  y: clamp(y, box.y, box.height),
});

const anywhereIn = (random: Random, { x, y, width, height }: Bounds): ImagePoint => ({
  x: random.int(x, x + width - 1),
  y: random.int(y, y + height - 1),
});

function aimedAt(random: Random, { bounds, point }: Control): ImagePoint {
  const spread = (length: number): number => random.normal() * Math.min(length / 6, 12);
  return into(bounds, { x: point.x + spread(bounds.width), y: point.y + spread(bounds.height) });
}

function nearEdgeOf(random: Random, { bounds }: Control): ImagePoint {
  const near = (start: number, length: number): number =>
    random.pick([start, start + length]) + random.int(-edgeReach, edgeReach - 1);
  const along = anywhereIn(random, bounds);
  const side = random.weighted({ upright: 2, level: 2, corner: 1 });
  return {
    x: side === "level" ? along.x : near(bounds.x, bounds.width),
    y: side === "upright" ? along.y : near(bounds.y, bounds.height),
  };
}

export function choosePoint(random: Random, { controls, fresh, window, limits }: Field): Choice {
  const kind = controls.length > 0 ? random.weighted(mix) : "anywhere";
  if (kind === "anywhere") return { kind, point: into(limits, anywhereIn(random, window)), aimedAt: null };
  const control = random.pick(fresh.length > 0 && random.chance(freshShare) ? fresh : controls);
  const point = kind === "aimed" ? aimedAt(random, control) : nearEdgeOf(random, control);
  return { kind, point: into(limits, point), aimedAt: describe(control) };
}
