import { expect, test } from "vitest";
import { Outlines } from "../../../../src/imaging/outlines.js";
import { noDrift } from "../../../../src/targeting/placement/space.js";
import { driftInside } from "../../../../src/toolkits/gtk4/drift.js";
import { findPadding } from "../../../../src/toolkits/gtk4/find-padding.js";
import { rect } from "../../targeting/surface.js";

function picture(shade: (x: number, y: number) => number) {
  const [width, height] = [300, 200];
  const data = Buffer.from(
    Array.from({ length: width * height * 3 }, (_, at) =>
      shade(Math.floor(at / 3) % width, Math.floor(at / 3 / width)),
    ),
  );
  const bitmap = { width, height, data };
  return { bitmap, outlines: new Outlines(bitmap), transform: { origin: { x: 0, y: 0 }, scale: 1 } };
}

const filled = (box: ReturnType<typeof rect>) =>
  picture((x, y) => (x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height ? 60 : 250));

// A container at 20,20 leaves 40 units across and 24 down unexplained, so the guess is 20,12.
const drift = driftInside(noDrift, "box", { width: 120, height: 54 }, [rect(0, 0, 80, 30)]);
const members = [{ role: "button", box: rect(40, 32, 80, 30) }] as const;

test("an outline gives the padding, even or not", () => {
  expect(findPadding(filled(rect(40, 32, 80, 30)), drift, 1, members)).toEqual({ x: 20, y: 12, likely: true });
  expect(findPadding(filled(rect(53, 25, 80, 30)), drift, 1, members)).toEqual({ x: 33, y: 5, likely: false });
});

test("a flat button's icon confirms a likely padding, and nothing else", () => {
  expect(findPadding(filled(rect(52, 27, 16, 16)), drift, 1, members)).toMatchObject({ x: 0, y: 0 });
  expect(findPadding(filled(rect(72, 39, 16, 16)), drift, 1, members)).toMatchObject({ x: 20, y: 12 });
  expect(findPadding(filled(rect(62, 33, 16, 16)), drift, 1, members)).toBeNull();
});

test("an uneven padding rests neither on the outline of a mark nor on that of one control among many", () => {
  const mark = [{ role: "group", box: rect(40, 32, 16, 18) }] as const;
  expect(findPadding(filled(rect(53, 25, 16, 18)), drift, 1, mark)).toBeNull();
  const others = [70, 110, 150].map((y) => ({ role: "group", box: rect(40, y, 90, 34) }) as const);
  expect(findPadding(filled(rect(53, 25, 80, 30)), drift, 1, [...members, ...others])).toBeNull();
});

test("a blank or textured picture decides nothing", () => {
  expect(
    findPadding(
      picture(() => 250),
      drift,
      1,
      members,
    ),
  ).toBeNull();
  expect(
    findPadding(
      picture((x, y) => ((x + y) % 2) * 255),
      drift,
      1,
      members,
    ),
  ).toBeNull();
});

test("flat rows whose drawings all lie equally far from their middles give an uneven padding", () => {
  const boxes = [0, 40, 80].map((y) => rect(6, y, 200, 38));
  const list = driftInside(noDrift, "list", { width: 212, height: 190 }, boxes);
  const rows = boxes.map((box) => ({ role: "button", box }) as const);
  const withTextAt = (...tops: number[]) =>
    picture((x, y) => (x > 20 && x < 90 && tops.some((top) => y >= top && y < top + 12) ? 60 : 250));
  expect(findPadding(withTextAt(19, 59, 99), list, 1, rows)).toEqual({ x: 0, y: 6, likely: false });
  const separators = [38, 78].map((y) => ({ role: "separator", box: rect(6, y, 200, 1) }) as const);
  expect(findPadding(withTextAt(19, 59, 99), list, 1, [...rows, ...separators])).toMatchObject({ y: 6 });
  expect(findPadding(withTextAt(19, 54, 103), list, 1, rows)).toBeNull();
});

test("one outline in a grid does not move the whole grid by a row", () => {
  const boxes = [0, 50].map((x) => rect(10 + x, 10, 48, 48));
  const grid = driftInside(noDrift, "grid", { width: 118, height: 190 }, boxes);
  const cells = boxes.map((box) => ({ role: "cell", box }) as const);
  expect(findPadding(filled(rect(10, 16, 48, 48)), grid, 1, cells)).toMatchObject({ x: 0, y: 6 });
  expect(findPadding(filled(rect(10, 66, 48, 48)), grid, 1, cells)).toBeNull();
});

test("half the free room below a short list is not taken for its padding, whatever is drawn there", () => {
  const short = driftInside(noDrift, "grid", { width: 80, height: 190 }, [rect(0, 0, 80, 30)]);
  expect(findPadding(filled(rect(72, 119, 16, 16)), short, 1, members)).toBeNull();
});

test("a list's rows are not moved on to those that its tree leaves out", () => {
  const boxes = [0, 40].map((y) => rect(10, 10 + y, 200, 40));
  const list = driftInside(noDrift, "list", { width: 200, height: 159 }, [rect(0, 0, 200, 40), rect(0, 40, 200, 40)]);
  const rows = boxes.map((box) => ({ role: "listitem", box }) as const);
  const lower = picture((x, y) => (x < 10 || x >= 210 || y < 50 || y >= 130 ? 250 : y < 90 ? 60 : 160));
  expect(findPadding(lower, list, 1, rows)).toBeNull();
});

test("a label's box that begins between two letters of a word gives no padding", () => {
  const label = [{ role: "label", box: rect(40, 32, 80, 30) }] as const;
  const lettersFrom = (left: number) =>
    picture((x, y) => (x >= left && x < 70 && x % 5 < 2 && y >= 41 && y < 53 ? 60 : 250));
  expect(findPadding(lettersFrom(40), drift, 1, label)).toMatchObject({ x: 20, y: 12 });
  expect(findPadding(lettersFrom(30), drift, 1, label)).toBeNull();
});
