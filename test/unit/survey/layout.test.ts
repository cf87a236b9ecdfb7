import { expect, test } from "vitest";
import { generateLayout } from "../../../scripts/survey/subjects/layout.js";

const rounds = Array.from({ length: 30 }, (_, round) => round);
const typesIn = (toolkit: "gtk4" | "firefox") =>
  new Set(JSON.stringify(rounds.map((round) => generateLayout(toolkit, 1, round).spec)).match(/(?<="type":")\w+/g));

test("a layout depends on its seed and round, and on nothing else", () => {
  const layout = generateLayout("gtk4", 7, 0);
  expect(generateLayout("gtk4", 9, 0)).not.toEqual(layout);
  expect(generateLayout("gtk4", 7, 3)).not.toEqual(layout);
  expect(generateLayout("gtk4", 7, 0)).toEqual(layout);
});

test("no two controls share a name or a colour", () => {
  for (const round of rounds) {
    const { controls } = generateLayout("chromium", 1, round);
    const marks = controls.flatMap(({ label, colour }) => (colour ? [label, colour] : [label]));
    expect(new Set(marks).size).toBe(marks.length);
  }
});

test("layouts use every kind of widget, and frames only on the web", () => {
  const everywhere = `column row grid scroll overlay tabs expander button toggle checkbox switch radio link label entry
    textview slider canvas dropdown menubutton popover menubar list`.split(/\s+/);
  expect(typesIn("gtk4")).toEqual(new Set(everywhere));
  expect(typesIn("firefox")).toEqual(new Set([...everywhere, "iframe"]));
});
