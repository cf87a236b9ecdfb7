import fc from "fast-check";
import { expect, test } from "vitest";
import { Flow, type Word } from "../../../../src/targeting/pixels/page.js";
import { Wording } from "../../../../src/targeting/pixels/wording.js";

const flowOf = (text: string) =>
  new Flow(text.split("\n").map((line) => line.split(" ").map((word) => ({ text: word }) as Word)));

test.for([
  ["Save as…", "Save as..", true],
  ["I agree", "| agree", true],
  ["Page 10", "Page1O", true],
  ["OK", "[ OK ]", true],
  ["Next", "Next >", true],
  ["Don't save", "Don’t Save", true],
  ["Löschen", "Loschen", true],
  ["Löschen", "Laschen", false],
  ["Mail", "Mall", false],
  ["Save", "Save as", false],
  ["C", "C++", false],
  ["10", "$10", false],
  ["a.c", "abc", false],
] as const)("whether %j is all of %j: %s", ([words, label, expected]) => {
  expect(new Wording(words).isAllOf(label)).toBe(expected);
});

test("words are found where a terminal has broken their line, and with an accent misread", () => {
  expect(new Wording("all tests passed").placesIn(flowOf("ok: all tests pas\nsed"))).toMatchObject([{ length: 4 }]);
  expect(new Wording("geöffnet").placesIn(flowOf("wurde gedffnet"))).toEqual([[{ text: "gedffnet" }]]);
  expect(new Wording("ok").placesIn(flowOf("hello\nkitty"))).toEqual([]);
});

test("any words are found in a line that holds them, and are still suspected with one character misread", () => {
  const word = fc.string({ unit: fc.constantFrom(..."abIl01O(.*+?[$\\|-é"), minLength: 1, maxLength: 8 });
  const phrase = fc.array(word, { minLength: 1, maxLength: 3 }).map((words) => words.join(" "));
  fc.assert(
    fc.property(phrase, fc.nat(), (words, where) => {
      const wording = new Wording(words);
      expect(wording.placesIn(flowOf(`xx ${words} xx`))).not.toEqual([]);
      const misread = [...words].with(where % words.length, "#").join("");
      expect(wording.nearestIn(flowOf(`xx ${misread} xx`))).not.toBeNull();
    }),
  );
});
