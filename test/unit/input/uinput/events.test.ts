import fc from "fast-check";
import { expect, test } from "vitest";
import { axisSteps, axisValue, encodeFrame } from "../../../../src/input/uinput/events.js";

test("libinput's scaling gives back the point's pixel, and a repeated point is a new value", () => {
  const places = fc
    .integer({ min: 100, max: 20_000 })
    .chain((size) => fc.tuple(fc.constant(size), fc.nat(size * 2 - 1)));
  fc.assert(
    fc.property(places, ([size, halves]) => {
      const first = axisValue(halves / 2, size, 0);
      const second = axisValue(halves / 2, size, first);
      expect(first).not.toBe(0);
      expect(second).not.toBe(first);
      for (const value of [first, second]) expect(Math.floor((value * size) / axisSteps)).toBe(Math.floor(halves / 2));
    }),
    { seed: 1 },
  );
});

test("a frame ends with a zeroed event", () => {
  expect(encodeFrame([[1, 0x110, 1]]).toString("hex")).toBe(`${"00".repeat(16)}0100100101000000${"00".repeat(24)}`);
});
