import fc from "fast-check";
import { expect, test } from "vitest";
import { formatAddress, formatRange, parseAddress, parseRange } from "../../../src/contract/cells.js";

test.for([
  ["A1", 0, 0],
  ["z10", 9, 25],
  ["AA1", 0, 26],
  [" $B$3 ", 2, 1],
  ["XFD1048576", 1_048_575, 16_383],
] as const)("%s is an address", ([text, row, column]) => expect(parseAddress(text)).toEqual({ row, column }));

test.for(["", "B", "3", "B0", "3B", "Row 3", "ABCD1"])("%j is none", (text) => expect(parseAddress(text)).toBeNull());

test("an address reads back as it was written", () => {
  const address = fc.record({ row: fc.nat(2_000_000), column: fc.nat(18_000) });
  fc.assert(fc.property(address, (given) => void expect(parseAddress(formatAddress(given))).toEqual(given)));
});

test("a range may name any two corners, or one cell", () => {
  expect(["C20:A1", "a20 : c1", "B3"].map((text) => formatRange(parseRange(text)))).toEqual([
    "A1:C20",
    "A1:C20",
    "B3:B3",
  ]);
  for (const text of ["A:C", "A1:B2:C3", "A1-C3"]) expect(() => parseRange(text)).toThrow(/is not a range/);
});
