import { expect, test } from "vitest";
import type { Toolkit } from "../../../memory/app.js";
import { button, label } from "../../../memory/helpers.js";
import { type Widget, widget } from "../../../memory/widget.js";
import { World } from "../../../memory/world.js";

/** What `at` says of a point in a window whose corner is at 0,0. */
async function at(toolkit: Toolkit, children: Widget[], target: string) {
  const world = new World();
  world.open(world.start("notes", toolkit), {}, children);
  const { element, route, reason } = await world.call("at", { target });
  expect(world.sent).toEqual([]);
  return { name: element?.name, route, reason };
}

const row = () =>
  widget("listitem", "Row", { box: [0, 0, 200, 60] }, [
    widget("button", "Delete", { box: [100, 10, 80, 40] }, [label("Bin", [120, 20, 40, 20])]),
  ]);

test.for([
  ["a button in a row", "110,30", { name: "Delete", route: "action" }],
  ["the label in a button", "140,30", { name: "Delete", route: "action" }],
  ["the row beside its button", "50,30", { name: "Row", route: "raw", reason: "row_or_cell" }],
  ["the empty window", "50,150", { route: "raw", reason: "no_actuator" }],
  ["the desktop", "300,250", { name: undefined, route: "raw", reason: "no_window" }],
])("a point on %s means the innermost control there", async ([, point, expected]) => {
  expect(await at("qt", [row()], point)).toMatchObject(expected);
});

test.for([
  ["qt", { name: "Large", route: "action" }],
  ["gtk4", { name: "Large", route: "action" }],
  ["gtk3", { name: "Small", route: "raw" }],
  ["chromium", { name: "Small", route: "raw", reason: "overlap" }],
])("of two overlapping buttons, %s takes the later only if it is known to be on top", async ([toolkit, expected]) => {
  const buttons = [button("Small", [40, 40, 60, 40]), button("Large", [10, 10, 150, 120])];
  expect(await at(toolkit, buttons, "70,60")).toMatchObject(expected);
});

test.for(["qt", "gtk4", "gtk3"])("in %s, the part of a button outside its scroll pane is not hit", async (toolkit) => {
  const pane = () => [widget("scrollpane", "", { box: [0, 0, 200, 100] }, [button("Half", [10, 60, 80, 80])])];
  expect((await at(toolkit, pane(), "50,80")).name).toBe("Half");
  expect((await at(toolkit, pane(), "50,120")).name).not.toBe("Half");
});

test.for([
  ["a hidden button", () => button("Hidden", undefined, { without: ["showing"] })],
  [
    "a button in a hidden box",
    () => widget("group", "", { box: [0, 0, 99, 99], without: ["showing"] }, [button("In")]),
  ],
  ["a button without a place", () => widget("button", "Nowhere")],
])("%s does not take the point from what shows there", async ([, make]) => {
  expect(await at("qt", [button("Shown"), make()], "50,25")).toMatchObject({ name: "Shown", route: "action" });
});

test.for([
  ["10,25", "Left"],
  ["89,25", "Left"],
  ["90,25", "Right"],
  ["50,39", "Left"],
  ["50,40", "Below"],
])("a box holds its first pixel and its last, so %s is in %s", async ([point, name]) => {
  const buttons = [button("Below", [10, 40, 80, 30]), button("Right", [90, 10, 80, 30]), button("Left")];
  expect(await at("qt", buttons, point)).toMatchObject({ name });
});

test("a point in a corner that may be rounded is clicked raw", async () => {
  expect(await at("gtk4", [button("Save")], "10,10")).toEqual({ name: "Save", route: "raw", reason: "near_edge" });
});

test("a point is looked up in the topmost window, wherever that window is", async () => {
  const world = new World();
  world.open(world.start("below"), {}, [button("Below", [0, 0, 200, 200])]);
  world.open(world.start("above", "gtk4"), { box: [100, 100, 200, 200] }, [button("Above")]);
  expect(await world.call("at", { target: "150,125" })).toMatchObject({ element: { name: "Above" } });
  expect(await world.call("at", { target: "50,25" })).toMatchObject({ element: { name: "Below" } });
});

test("a placeholder that lies on a field in a row means the field", async () => {
  const inside = [widget("textbox", "Search", { box: [0, 0, 200, 30] }), label("Search…", [10, 5, 150, 20])];
  const children = [widget("listitem", "", { box: [0, 0, 200, 30] }, inside)];
  expect(await at("qt", children, "40,15")).toMatchObject({ name: "Search" });
});

test("a control's point lies beside a control that is laid over its middle", async () => {
  const world = new World();
  world.open(world.start("notes", "gtk4"), {}, [button("Under", [0, 0, 180, 90]), button("Over", [40, 30, 100, 40])]);
  const [{ point }] = (await world.call("find", { target: 'button "Under"' })).elements;
  expect((await world.call("at", { target: `${point.x},${point.y}` })).element).toMatchObject({ name: "Under" });
});
