import fc from "fast-check";
import { expect, test } from "vitest";
import { editDistance, nameDistance } from "../../../../src/targeting/query/near-misses.js";

test.for([
  ["Svae", "Save", true],
  ["svae", "Save as…", true],
  ["Save file", "Save", true],
  ["Cancle", "Cancel", true],
  ["Quit", "Save", false],
  ["OK", "No", false],
  ["Save", "", false],
] as const)("%s is a slip for %s: %s", ([wanted, name, near]) => {
  expect(nameDistance(wanted, name) !== null).toBe(near);
});

test("the distance is symmetric, zero only for equals, and no more than the longer text", () => {
  const text = fc.string({ unit: fc.constantFrom(..."abc"), maxLength: 8 });
  fc.assert(
    fc.property(text, text, (a, b) => {
      const distance = editDistance(a, b);
      expect(distance).toBe(editDistance(b, a));
      expect(distance === 0).toBe(a === b);
      expect(distance).toBeLessThanOrEqual(Math.max(a.length, b.length));
      expect(distance).toBeGreaterThanOrEqual(Math.abs(a.length - b.length));
    }),
  );
});
