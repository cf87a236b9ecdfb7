import sharp from "sharp";
import { expect, test } from "vitest";
import { compare } from "../../../scripts/survey/boxes/flat.js";
import { patchesIn } from "../../../scripts/survey/boxes/patches.js";
import type { Element } from "../../../src/index.js";

const drawn = { x: 21, y: 11, width: 101, height: 38 };

test("a flat colour is measured in the view's pixels at a fractional scale, and a stray line is not", async () => {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="250" height="125" viewBox="0 0 200 100">
    <rect width="200" height="100" fill="white"/><rect x="21" y="11" width="101" height="38" fill="#e82858"/>
    <rect y="80" width="200" height="0.8" fill="#e82858"/></svg>`;
  expect(await patchesIn(await sharp(Buffer.from(svg)).png().toBuffer(), 200)).toEqual([
    { colour: "#e82858", box: drawn },
  ]);
});

test.for([
  ["a whole control is checked", drawn, 3, { checked: true, error: 3 }],
  ["a clipped one is not", { ...drawn, height: 20 }, 0, { checked: false, error: 0 }],
  ["what shows of a clipped one must lie in its box", { ...drawn, height: 20 }, 5, { checked: false, error: 5 }],
] as const)("%s", ([, shown, shift, expected]) => {
  const element = { role: "button", name: "Oak", bounds: { ...drawn, x: drawn.x + shift } } as Element;
  const control = { type: "button", id: "Oak", label: "Oak", width: 101, height: 38 } as const;
  expect(compare(element, control, shown, "qt")).toMatchObject(expected);
});
