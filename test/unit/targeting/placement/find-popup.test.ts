import { expect, test } from "vitest";
import { grow } from "../../../../src/geometry/rect.js";
import { Outlines } from "../../../../src/imaging/outlines.js";
import { findPopup } from "../../../../src/targeting/placement/find-popup.js";
import { rect } from "../surface.js";

type Box = ReturnType<typeof rect>;

/** Each box is drawn over those before it, in a shade of its own. */
function outlinesOf(...boxes: Box[]) {
  const [width, height] = [500, 400];
  const data = Buffer.alloc(width * height * 3, 250);
  for (const [index, box] of boxes.entries()) {
    for (let y = box.y; y < box.y + box.height; y++)
      data.fill((30 * index) % 240, 3 * (y * width + box.x), 3 * (y * width + box.x + box.width));
  }
  return new Outlines({ width, height, data });
}

const believed = rect(40, 40, 100, 130);
const withShadow = rect(37, 37, 106, 136);

test("a popup is found where it was asked for, or where the compositor moved it", () => {
  expect(findPopup(outlinesOf(rect(43, 35, 100, 130)), [believed])).toEqual({ x: 3, y: -5 });
  expect(findPopup(outlinesOf(rect(240, 140, 100, 130)), [believed])).toEqual({ x: 200, y: 100 });
});

test("an outline is not the popup if it is far off along an axis on which the popup cannot have moved", () => {
  const freedom = { x: false, y: true };
  expect(findPopup(outlinesOf(rect(240, 140, 100, 130)), [believed], freedom)).toBeNull();
  expect(findPopup(outlinesOf(rect(43, 140, 100, 130)), [believed], freedom)).toEqual({ x: 3, y: 100 });
});

test("the outline at its own place wins over a far one of another of its sizes", () => {
  const outlines = outlinesOf(rect(300, 200, 106, 136), believed);
  expect(findPopup(outlines, [withShadow, believed])).toEqual({ x: 0, y: 0 });
});

test("neither a gap between other things nor one of two alike is the popup", () => {
  const bars = [rect(200, 90, 290, 10), rect(200, 230, 290, 10), rect(290, 20, 10, 300), rect(400, 20, 10, 300)];
  expect(findPopup(outlinesOf(...bars), [believed])).toBeNull();
  expect(findPopup(outlinesOf(rect(200, 40, 100, 130), rect(350, 220, 100, 130)), [believed])).toBeNull();
});

test("a popup that was pushed back to the screen's edge is found by its other sides", () => {
  expect(findPopup(outlinesOf(rect(400, 140, 100, 130)), [believed])).toEqual({ x: 360, y: 100 });
});

test("a highlighted row and a line of text below the popup are not its top and bottom", () => {
  const popup = rect(40, 15, 100, 130);
  const letters = Array.from({ length: 16 }, (_, index) => rect(42 + 6 * index, 170, 3, 8));
  const outlines = outlinesOf(popup, rect(44, 19, 92, 21), ...letters);
  expect(findPopup(outlines, [believed])).toEqual({ x: 0, y: -25 });
});

test("a highlighted row and a line behind the popup are not its top and bottom, though they are nearer", () => {
  const outlines = outlinesOf(rect(20, 100, 200, 57), rect(40, 20, 100, 130), rect(45, 27, 90, 20));
  expect(findPopup(outlines, [believed])).toEqual({ x: 0, y: -20 });
});

test("a popup is found in the middle of its shadow's steps", () => {
  const popup = rect(43, 35, 100, 130);
  expect(
    findPopup(outlinesOf(grow(popup, 2), grow(popup, 1), popup, grow(popup, -1), grow(popup, -2)), [believed]),
  ).toEqual({ x: 3, y: -5 });
});

test("far off, a frame of other things in the size of the popup's shadow is not the popup", () => {
  const frame = [rect(300, 200, 106, 136), rect(300, 326, 106, 10)];
  expect(findPopup(outlinesOf(...frame, rect(150, 140, 100, 130)), [withShadow, believed])).toEqual({ x: 110, y: 100 });
});
