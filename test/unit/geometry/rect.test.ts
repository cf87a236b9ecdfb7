import fc from "fast-check";
import { expect, test } from "vitest";
import { area, contains, intersect, round, subtract } from "../../../src/geometry/rect.js";
import { innerBox, outerBox } from "../../../src/geometry/error-bounds.js";

const place = fc.integer({ min: -40, max: 40 });
const length = fc.integer({ min: 1, max: 50 });
const rect = fc.record({ x: place, y: place, width: length, height: length });
const point = fc.record({ x: place, y: place });

test("a point is in exactly one piece of a difference if it is in the rectangle and in no hole", () => {
  fc.assert(
    fc.property(rect, fc.array(rect, { maxLength: 4 }), point, (whole, holes, at) => {
      const expected = contains(whole, at) && !holes.some((hole) => contains(hole, at));
      expect(subtract(whole, holes).filter((piece) => contains(piece, at))).toHaveLength(Number(expected));
    }),
  );
});

test("an intersection and a difference add up to the whole", () => {
  fc.assert(
    fc.property(rect, rect, (a, b) => {
      const pieces = [intersect(a, b) ?? { width: 0, height: 0 }, ...subtract(a, [b])];
      expect(pieces.reduce((sum, piece) => sum + area(piece), 0)).toBe(area(a));
    }),
  );
});

test("rounding keeps neighbours touching", () => {
  const [left, right] = [0.4, 10.7].map((x) => round({ x, y: -0.2, width: 10.3, height: 5 }));
  expect(left).toEqual({ x: 0, y: 0, width: 11, height: 5 });
  expect(right.x).toBe(11);
});

test("wherever a box truly lies, it covers its core and stays within its reach", () => {
  const units = fc.nat(9);
  const errorBounds = fc.record({ left: units, up: units, right: units, down: units });
  fc.assert(
    fc.property(rect, errorBounds, fc.boolean(), fc.boolean(), point, (box, play, left, up, at) => {
      const truth = { ...box, x: box.x + (left ? -play.left : play.right), y: box.y + (up ? -play.up : play.down) };
      expect(!contains(innerBox(box, play), at) || contains(truth, at)).toBe(true);
      expect(!contains(truth, at) || contains(outerBox(box, play), at)).toBe(true);
    }),
  );
});
