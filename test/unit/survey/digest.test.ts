import { expect, test } from "vitest";
import { digest } from "../../../scripts/survey/observer/digest.js";
import type { Seen } from "../../../scripts/survey/observer/observer.js";

const node = (role: string, more: Partial<Seen> = {}): Seen => ({ depth: 0, role, roleNumber: 0, states: [], ...more });

test("what follows the clock or the pointer is left out", () => {
  const early = [node("label", { name: "Today 9:59" }), node("progress bar", { value: 0.1 }), node("menu item")];
  const late = [
    node("label", { name: "Today 10:00" }),
    node("progress bar", { value: 0.7 }),
    node("tool tip"),
    node("label", { depth: 1, name: "Save the file" }),
    node("menu item", { states: ["selected"] }),
  ];
  expect(digest(late)).toEqual(digest(early));
});

test.for([{ name: "b" }, { states: ["checked"] }, { states: ["selected"] }, { value: 0 }, { text: "7" }])(
  "%j is kept",
  (change) => expect(digest([node("button", change)])).not.toEqual(digest([node("button")])),
);

test("a GTK 4 tooltip is left out, but not a window's own label or a popup that holds more", () => {
  const bare = [node("panel", { depth: 1 }), node("panel", { depth: 2 }), node("label", { depth: 3, name: "Mute" })];
  const window = [node("frame"), ...bare];
  expect(digest(window, true)).toHaveLength(4);
  expect(digest([...window, ...bare], true)).toEqual(digest(window));
  expect(digest([...window, ...bare, node("button", { depth: 3 })], true)).toHaveLength(8);
  expect(digest([...window, ...bare])).toHaveLength(7);
});

test("the frame of a Chromium tooltip is left out, but not a named window that shows one", () => {
  const tooltip = node("tool tip", { depth: 1 });
  expect(digest([node("frame"), tooltip])).toEqual([]);
  expect(digest([node("frame", { name: "Files" }), tooltip])).toHaveLength(1);
});

test("a list in Firefox View is the same with and without its arrow, and not once it is closed", () => {
  const open = digest([node("button", { name: "Open tabs", states: ["expanded"] })]);
  const withArrow = (verb: string, states: string[]) =>
    digest([
      node("button", { name: `${verb} list Open tabs`, states }),
      node("section", { depth: 1, name: `${verb} list` }),
    ]);
  expect(withArrow("Hide", ["expanded"])).toEqual(open);
  expect(withArrow("Show", [])).not.toEqual(open);
});

test("Chromium's bubble for a link's address is left out, but not one that says something else", () => {
  const bubble = (name: string) => [node("frame"), node("panel", { depth: 1 }), node("static", { depth: 2, name })];
  expect(digest(bubble(""))).toEqual([]);
  expect(digest(bubble("example.org/help"))).toEqual([]);
  expect(digest(bubble("Link copied"))).toHaveLength(3);
});

test("a link's address is left out of a status bar, and nowhere else", () => {
  const address = node("label", { depth: 1, name: "https://example.org/help" });
  expect(digest([node("status bar", { text: "\ufffc" }), address])).toEqual(digest([node("status bar", { text: "" })]));
  expect(digest([node("panel"), address])).toHaveLength(2);
});

test("a time that is spelt by several labels is left out, and a lone number is not", () => {
  const labels = (...names: string[]) => digest(names.map((name) => node("label", { name })));
  expect(labels("00", "∶", "15", ".", "0")).toEqual(labels("00", "∶", "16", ".", "4"));
  expect(labels("12", ".", "0")).not.toEqual(labels("12", ".", "4"));
});
