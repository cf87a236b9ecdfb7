import { expect, test } from "vitest";
import { approachTo, chooseMove, type Control } from "../../../scripts/survey/points.js";
import { Random } from "../../../scripts/survey/random.js";
import { contains } from "../../../scripts/survey/rectangles.js";

const bounds = { x: 100, y: 100, width: 80, height: 30 };
const window = { x: 50, y: 50, width: 400, height: 300 };
const control = {
  role: "button",
  name: "Save",
  states: ["focusable"],
  visibility: "visible",
  bounds,
  point: { x: 140, y: 115 },
} as Control;
const choices = Array.from(
  { length: 2000 },
  (_, index) => chooseMove(new Random(`${index}`), { controls: [control], fresh: [], window, limits: window }).move,
);

test.for([
  ["aimed", 0.35, bounds, null],
  ["selector", 0.2, bounds, null],
  ["ref", 0.15, bounds, null],
  ["edge", 0.15, { x: 96, y: 96, width: 88, height: 38 }, { x: 104, y: 104, width: 72, height: 22 }],
  ["anywhere", 0.15, window, null],
] as const)("%s points are %d of all, and lie where their kind says", ([kind, share, within, notWithin]) => {
  const points = choices.filter((choice) => choice.kind === kind).map(({ point }) => point);
  expect(points.length / choices.length).toBeCloseTo(share, 1);
  expect(points.filter((point) => !contains(within, point) || (notWithin && contains(notWithin, point)))).toEqual([]);
});

test("a person's pointer comes from a neighbouring pixel that is in no other control", () => {
  const field = { controls: [control], limits: window };
  expect(approachTo({ x: 100, y: 100 }, field)).toEqual({ x: 101, y: 100 });
  expect(approachTo({ x: 180, y: 110 }, field)).toEqual({ x: 180, y: 109 });
});
