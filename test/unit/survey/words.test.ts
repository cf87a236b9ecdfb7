import { expect, test } from "vitest";
import { ruleOn } from "../../../scripts/survey/boxes/words.js";
import { linesIn } from "../../../scripts/survey/ocr/lines.js";
import type { Line } from "../../../scripts/survey/ocr/reader.js";
import type { Control } from "../../../scripts/survey/points.js";

const at = (role: string, name: string, x: number, y: number, more: Partial<Control> = {}) =>
  ({
    role,
    name,
    bounds: { x, y, width: 120, height: 24 },
    placement: "exact",
    visibility: "visible",
    ...more,
  }) as Control;

/** Each word is 30 px wide. */
const drawn = (text: string, x: number, y: number): Line =>
  text.split(" ").map((word, index) => ({ text: word, box: { x: x + 35 * index, y, width: 30, height: 12 } }));

const verdicts = (controls: Control[], lines: Line[], others: Control[] = []) =>
  Object.fromEntries(
    ruleOn(controls, [...controls, ...others], lines).map(({ control, held }) => [control.name, held]),
  );

test("a name in its box holds it, despite an icon, a shortcut, its dots or a misread letter", () => {
  const controls = [at("menuitem", "Save As…", 0, 0), at("menuitem", "Preferences", 0, 24)];
  const lines = [drawn("B Save As... Ctrl+S", 5, 6), drawn("Preferenees", 5, 30)];
  expect(verdicts(controls, lines)).toEqual({ "Save As…": true, Preferences: true });
});

test("words that cross the edge refute a box, unless it is clipped or they were misread", () => {
  const lines = [drawn("Interface", 88, 6)];
  expect(verdicts([at("cell", "Interface", 100, 0)], lines)).toEqual({ Interface: false });
  expect(verdicts([at("cell", "Interface", 100, 0, { visibility: "clipped" })], lines)).toEqual({});
  expect(verdicts([at("cell", "Interface", 100, 0)], [drawn("lnterface", 88, 6)])).toEqual({});
});

test("the full stop after a link is not part of its words", () => {
  const lines = [[{ text: "terms...", box: { x: 70, y: 6, width: 64, height: 12 } }]];
  expect(verdicts([at("link", "terms", 0, 0)], lines)).toEqual({ terms: true });
});

test("buttons are refuted together by one shift, and not by words that merely stand elsewhere", () => {
  const buttons = [at("button", "Yes", 0, 0), at("button", "Cancel", 130, 0)];
  expect(verdicts(buttons, [drawn("Yes", 440, 306), drawn("Cancel", 570, 306)])).toEqual({ Yes: false, Cancel: false });
  expect(verdicts(buttons, [drawn("Yes", 440, 306), drawn("Cancel", 570, 406)])).toEqual({});
});

test("an icon is not refuted by a label, a sentence or a box in doubt that has its name", () => {
  const icons = [at("button", "Cut", 0, 0), at("button", "Copy", 130, 0)];
  const below = [drawn("Cut", 40, 36), drawn("Copy", 170, 36)];
  expect(verdicts(icons, below, [at("label", "Cut", 0, 30), at("label", "Copy", 130, 30)])).toEqual({});
  expect(verdicts(icons, below, [at("label", "Cut", 900, 30, { placement: "estimated" })])).toEqual({});
  expect(verdicts(icons, [drawn("Cut here", 40, 36), drawn("Copy that", 170, 36)])).toEqual({});
});

test("a menu's row is refuted by itself, and a second menu bar although the first accounts for its words", () => {
  expect(verdicts([at("menuitem", "Export", 0, 0)], [drawn("Export", 300, 60)])).toEqual({ Export: false });
  const bar = (y: number) => [at("menu", "File", 0, y), at("menu", "Edit", 130, y)];
  expect(verdicts(bar(30), [drawn("File", 9, 6), drawn("Edit", 139, 6)], bar(0))).toEqual({ File: false, Edit: false });
});

test("strokes that stand close are a line, and a button's border is not part of it", () => {
  const [width, height] = [200, 40];
  const data = new Uint8Array(width * height).fill(240);
  const stroke = (x: number, top: number, bottom: number) => {
    for (let y = top; y < bottom; y++) data[y * width + x] = 20;
  };
  stroke(16, 4, 36);
  for (const x of [20, 25, 30, 35, 40, 120, 125, 130, 135]) stroke(x, 15, 25);
  expect(linesIn({ data, width, height }, 1)).toEqual([
    { x: 20, y: 15, width: 22, height: 10 },
    { x: 120, y: 15, width: 17, height: 10 },
  ]);
});
