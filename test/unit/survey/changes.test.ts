import { expect, test } from "vitest";
import { changesBetween } from "../../../scripts/survey/changes.js";
import type { Window } from "../../../src/contract/results/common.js";

const window = (title: string, focused: boolean) => ({ title, focused, visible: true }) as Window;
const showing = (...shown: string[]) => ({ windows: [], shown });

test("a selection that moves between nameless rows is a change", () => {
  const [on, off] = ['list item "" [selected]', 'list item "" []'];
  expect(changesBetween(showing(on, off), showing(off, on))).toEqual([`~${off}`]);
});

test("a window that opens is a change, and one that is raised is none", () => {
  const both = (top: string, below: string) => ({ windows: [window(top, true), window(below, false)], shown: [] });
  expect(changesBetween(both("Notes", "Find"), both("Find", "Notes"))).toEqual([]);
  expect(changesBetween(both("Notes", "Find"), both("Save", "Notes"))).toEqual(['+window "Save"', '-window "Find"']);
});

test.for(['panel "" [enabled]', 'status bar "" [enabled] "http://HOST/#"'])("%s alone counts neither way", (line) => {
  expect(changesBetween(showing(), showing(line))).toBeNull();
});

test("a page that is loaded anew is a change, although it looks the same", () => {
  const after = (loads: number) => ({ ...showing('document web "Plain" []'), loads });
  expect(changesBetween(after(1), after(2))).toEqual(["~a page was loaded anew"]);
  expect(changesBetween(after(2), after(2))).toEqual([]);
});
