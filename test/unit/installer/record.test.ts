import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parseRecord } from "../../../src/installer/record.js";

// People's machines hold records like this one, so the fixture is never edited.
const first = readFileSync(new URL("undo-1.json", import.meta.url), "utf8");

test("a record of version 1 opens with nothing lost", () => {
  expect(parseRecord(first, "undo.json")).toEqual(JSON.parse(first));
});

test.for([
  ["is from a later release", first.replace('"version": 1', '"version": 2'), /has version 2/],
  ["is cut short", first.slice(0, 200), /damaged/],
  ["is empty", "", /damaged/],
  ["has a relative path", first.replace("/home/user/.local/share/truepoint", "."), /damaged.*changes\[0\]\.path/],
] as const)("a record that %s is refused", ([, text, message]) => {
  expect(() => parseRecord(text, "undo.json")).toThrow(message);
});
