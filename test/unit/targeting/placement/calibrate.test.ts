import { expect, test } from "vitest";
import {
  byTitleBar,
  centreOn,
  cutOff,
  overlay,
  overlayAtAnyScale,
  usualScales,
} from "../../../../src/targeting/placement/calibrate.js";
import { insideDecoration } from "../../../../src/toolkits/qt/decoration.js";
import { rect, surface } from "../surface.js";

const exact = (x: number, y: number, scale = 1) => ({ transform: { origin: { x, y }, scale }, margin: 0 });

test.for([
  ["GTK 3 counts from the buffer", rect(0, 0, 472, 399), exact(74, 77)],
  ["GTK 4 counts from the frame", rect(0, 0, 420, 347), exact(100, 100)],
  ["Firefox gives its frame an offset", rect(26, 23, 420, 347), exact(74, 77)],
  ["GDK_SCALE=2 halves everything", rect(0, 0, 236, 200), exact(74, 77, 2)],
] as const)("%s", ([, frame, expected]) => {
  expect(overlay([frame], [rect(74, 77, 472, 399), rect(100, 100, 420, 347)], [1, 2])).toEqual(expected);
});

test("under XWayland with zero scaling, GDK_SCALE=2 on a monitor at 1.25 is a usual scale", () => {
  const monitors = [{ name: "A", bounds: rect(0, 0, 1280, 800), scale: 1.25, transform: 0 }];
  const window = surface("a", { bounds: rect(10, 20, 640, 480) });
  expect(overlay([rect(0, 0, 400, 300)], [window.content], usualScales(window, monitors))).toEqual(exact(10, 20, 1.6));
});

test("any scale will do only if both sides agree on it", () => {
  expect(overlayAtAnyScale([rect(0, 0, 1000, 500)], [rect(0, 0, 1100, 550)])).toEqual(exact(0, 0, 1.1));
  expect(overlayAtAnyScale([rect(0, 0, 1000, 500)], [rect(0, 0, 1100, 500)])).toBeNull();
});

test("Qt's own title bar is derived, whatever its height", () => {
  expect(insideDecoration(rect(0, 0, 420, 300), rect(100, 100, 426, 333), [1])).toEqual(exact(103, 130));
  expect(insideDecoration(rect(0, 0, 420, 300), rect(100, 100, 426, 342), [1])).toEqual(exact(103, 139));
  expect(insideDecoration(rect(0, 0, 420, 300), rect(100, 100, 900, 700), [1])).toBeNull();
});

test("a title bar gives the origin, and a status bar does not", () => {
  const [frame, content] = [rect(0, 0, 812, 672), rect(70, 60, 760, 620)];
  expect(byTitleBar(frame, [rect(26, 23, 760, 47)], content, [1])).toEqual(exact(44, 37));
  expect(byTitleBar(frame, [rect(26, 600, 760, 43)], content, [1])).toBeNull();
});

test("a frame that fits nothing is never exact", () => {
  expect(centreOn(rect(0, 0, 424, 304), rect(0, 0, 420, 300), [1, 2]).margin).toBeGreaterThan(2);
});

test("a frame that is too long for its tile on one side starts at the tile's corner", () => {
  const tile = rect(2, 25, 796, 973);
  expect(cutOff(rect(0, 0, 1414, 973), tile, true)).toEqual(exact(2, 25));
  expect(cutOff(rect(0, 0, 1414, 973), tile, false)).toMatchObject({ margin: 618 });
  expect(cutOff(rect(0, 0, 1414, 1025), tile, true)).toBeNull();
  expect(cutOff(rect(0, 0, 700, 973), tile, true)).toBeNull();
});
