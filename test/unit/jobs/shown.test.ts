import { expect, test } from "vitest";
import { Shown } from "../../../scripts/jobs/shown.js";

test.for<[string, Record<string, string>, string]>([
  ["click", { target: "@e1" }, "@e1"],
  ["click", { target: 'dialog button "Cancel"' }, '"Cancel"'],
  ["type", { into: 'textbox "Name"', text: "x" }, '"Name"'],
  ["click", { target: "40,50" }, "40,50"],
  ["menu", { path: "Data > Sort" }, '"Sort"'],
])("%s %j is refused until %s has been shown", ([tool, given, what]) => {
  const shown = new Shown("Open the Data menu.");
  shown.add('button "OK" @e12', false);
  expect(() => shown.require(tool, given)).toThrow(what);
  shown.add('button "Cancel" @e1\ntextbox "Name" @e2\nmenuitem "Sort" @e3', true);
  expect(() => shown.require(tool, given)).not.toThrow();
});

test("a ref is the one after the words, on the latest line that has them", () => {
  const shown = new Shown("");
  shown.add('button "Order" @e1\nrow @e2: "Sencha" | button "Order" @e3', false);
  expect(shown.ref(/"Order"/)).toBe("@e3");
  expect(() => shown.ref(/"Pay"/)).toThrow("No result");
});
