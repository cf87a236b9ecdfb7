import fc from "fast-check";
import { expect, test } from "vitest";
import { noDrift } from "../../../../src/targeting/placement/space.js";
import { driftInside } from "../../../../src/toolkits/gtk4/drift.js";
import { rect } from "../../targeting/surface.js";

test("even padding is the guess, and stays open until the pixels are asked", () => {
  const { x, y } = driftInside(noDrift, "box", { width: 1000, height: 653 }, [rect(0, 0, 964, 629)]);
  expect([x, y]).toEqual([
    { guess: 18, least: 0, most: 36, likely: [0, 18] },
    { guess: 12, least: 0, most: 24, likely: [0, 12] },
  ]);
});

test("children that fill their parent, or sit evenly in it, add no doubt", () => {
  expect(driftInside(noDrift, "box", { width: 700, height: 260 }, [rect(12, 0, 676, 260)])).toBe(noDrift);
});

test("whatever the padding, the true one is within the range", () => {
  const units = fc.nat(40);
  fc.assert(
    fc.property(units, units, units, units, (left, right, margin, spare) => {
      // Lopsided padding that exactly offsets a margin looks like an even margin; no tree can show it.
      fc.pre(margin === 0 || Math.abs(left + right + spare - margin) > 1);
      const size = { width: left + margin + 100 + spare + right, height: 30 };
      const { x } = driftInside(noDrift, "box", size, [rect(margin, 0, 100, 30)]);
      expect(left).toBeGreaterThanOrEqual(x.least);
      expect(left).toBeLessThanOrEqual(x.most);
    }),
  );
});
