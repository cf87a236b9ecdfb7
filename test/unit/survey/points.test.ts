import { expect, test } from "vitest";
import { choosePoint, type Control } from "../../../scripts/survey/points.js";
import { Random } from "../../../scripts/survey/random.js";
import { contains } from "../../../scripts/survey/rectangles.js";

const bounds = { x: 100, y: 100, width: 80, height: 30 };
const window = { x: 50, y: 50, width: 400, height: 300 };
const control = { role: "button", name: "Save", bounds, point: { x: 140, y: 115 } } as Control;
const choices = Array.from({ length: 2000 }, (_, index) =>
  choosePoint(new Random(`${index}`), { controls: [control], fresh: [], window, limits: window }),
);

test.for([
  ["aimed", 0.55, bounds, null],
  ["edge", 0.2, { x: 96, y: 96, width: 88, height: 38 }, { x: 104, y: 104, width: 72, height: 22 }],
  ["anywhere", 0.25, window, null],
] as const)("%s points are %d of all, and lie where their kind says", ([kind, share, within, notWithin]) => {
  const points = choices.filter((choice) => choice.kind === kind).map(({ point }) => point);
  expect(points.length / choices.length).toBeCloseTo(share, 1);
  expect(points.filter((point) => !contains(within, point) || (notWithin && contains(notWithin, point)))).toEqual([]);
});
