import { steadyText } from "./observer/digest.js";
import type { Bounds, ElementInfo, ImagePoint } from "../../src/contract/results/common.js";
import type { Random } from "./random.js";
import { describe, type Move } from "./records.js";
import { contains } from "./rectangles.js";

export type Control = ElementInfo & { bounds: Bounds; point: ImagePoint };

export interface Field {
  controls: Control[];
  /** Those that came up last, such as a menu's items. */
  fresh: Control[];
  window: Bounds;
  /** No point lies outside this. */
  limits: Bounds;
}

const mix = { aimed: 7, edge: 3, anywhere: 3, selector: 4, ref: 3 };
const edgeReach = 4;
/** Without a preference, nearly every open menu would only be dismissed. A lone new control gets less of one. */
const freshShare = { most: 0.65, each: 0.2 };

/** What a click does to these depends on where it falls, so a name does not say what a person would do. */
const positional = new Set(["slider", "spinbutton", "menu"]);

export function isNameable({ role, name, cut, states, visibility }: Control): boolean {
  // A name with a time in it differs between the two desktops.
  return (
    name.trim() !== "" &&
    steadyText(name) === name &&
    !cut &&
    !positional.has(role) &&
    !states.includes("disabled") &&
    visibility === "visible"
  );
}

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

/** A neighbouring pixel in the same controls, so that coming from it touches no other. */
export function approachTo(point: ImagePoint, { controls, limits }: Pick<Field, "controls" | "limits">): ImagePoint {
  const { x, y } = point;
  const boxes = [limits, ...controls.map(({ bounds }) => bounds)];
  const neighbours = [-1, 1].flatMap((step) => [
    { x: x + step, y },
    { x, y: y + step },
  ]);
  return neighbours.find((each) => boxes.every((box) => contains(box, each) === contains(box, point))) ?? point;
}

/** A move by name starts as an aimed one, which it stays if its control cannot be named. */
export function chooseMove(random: Random, field: Field): { move: Move; control: Control | null } {
  const { controls, fresh, window, limits } = field;
  const kind = controls.length > 0 ? random.weighted(mix) : "anywhere";
  const moveTo = (wanted: ImagePoint, aimedAt: string | null): Move => {
    const point = into(limits, wanted);
    return { kind, point, approach: approachTo(point, field), aimedAt };
  };
  if (kind === "anywhere") return { move: moveTo(anywhereIn(random, window), null), control: null };
  const among = random.chance(Math.min(freshShare.most, freshShare.each * fresh.length)) ? fresh : controls;
  const named = kind === "selector" || kind === "ref" ? among.filter(isNameable) : [];
  const control = random.pick(named.length > 0 ? named : among);
  const point = kind === "edge" ? nearEdgeOf(random, control) : aimedAt(random, control);
  return { move: moveTo(point, describe(control)), control };
}
