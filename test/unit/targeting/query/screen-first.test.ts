import { expect, test } from "vitest";
import { resultText } from "../../../../src/frontends/text/index.js";
import { button, refused } from "../../../memory/helpers.js";
import { type Box, type Widget, widget } from "../../../memory/widget.js";
import { World } from "../../../memory/world.js";

const away = { without: ["showing"] };
const fixedBox: Box = [120, 160, 70, 30];

/** A page of rows 40 high, of which five are in view, starting with row `first`. */
function longPage(rows: number, first = 0) {
  const world = new World();
  const children = Array.from({ length: rows }, (_, row) => {
    const spec = row < first || row >= first + 5 ? away : {};
    const y = 40 * (row - first);
    return widget("group", "", { box: [0, y, 100, 40], ...spec }, [button(`Edit ${row}`, [0, y, 80, 30], spec)]);
  });
  const { app } = world.openPage(children);
  const asked: string[] = [];
  app.onCall = (member) => void asked.push(member);
  const addTo = (row: number, stray: Widget) => children[row].replace([...children[row].children, stray]);
  const snapshot = async () => resultText("snapshot", await world.call("snapshot"));
  return { world, app, asked, addTo, snapshot };
}

test("a click by name or by ref costs about the same on a page that is ten times as long", async () => {
  const costs = [];
  for (const rows of [400, 4000]) {
    const { world, app, asked } = longPage(rows, 200);
    const { element } = await world.call("at", { target: 'button "Edit 201"' });
    asked.length = 0;
    for (const target of ['button "Edit 202"', element.ref]) await world.call("click", { target });
    expect(app.clicks).toEqual(["Edit 202", "Edit 201"]);
    costs.push(asked.length);
  }
  expect(costs[1]).toBeLessThan(1.5 * costs[0]);
});

test("a snapshot has the rows in view, and a fixed control from the middle of what is not", async () => {
  const { addTo, snapshot } = longPage(400, 100);
  addTo(257, button("Accept", fixedBox));
  const text = await snapshot();
  expect([...text.matchAll(/button "(.*)"/g)].map(([, name]) => name)).toEqual([
    ...[100, 101, 102, 103, 104].map((row) => `Edit ${row}`),
    "Accept",
  ]);
  expect(text).toMatch(/\.\.\. more out of view: scroll @e\d+/);
});

test("a control that slides into view without any event is found, by a snapshot and by its name", async () => {
  const { world, addTo, snapshot } = longPage(1500);
  const [first, second] = ["Drawer", "Banner"].map((name) => button(name, [900, 0, 70, 30], away));
  addTo(700, first);
  addTo(900, second);
  expect(await snapshot()).not.toMatch(/Drawer|Banner/);
  Object.assign(first, { box: fixedBox }).states.add("showing");
  expect(await snapshot()).toContain("Drawer");
  Object.assign(second, { box: [120, 0, 70, 30] }).states.add("showing");
  expect((await world.call("at", { target: 'button "Banner"' })).element.visibility).toBe("visible");
});

test.for(["from the start", "added later"])("a fixed twin that was there %s makes a name ambiguous", async (when) => {
  const { world, app, addTo } = longPage(1500);
  if (when === "added later") await world.call("at", { target: 'button "Edit 1"' });
  addTo(777, button("Edit 1", fixedBox));
  world.open("foot", { box: [200, 0, 200, 200] });
  await expect(world.call("click", { target: 'button "Edit 1"' })).rejects.toMatchObject(refused("ambiguous_target"));
  expect(app.clicks).toEqual([]);
});

test("a whole name that is out of view beats a part of one that is in view", async () => {
  const { world } = longPage(400, 300);
  expect((await world.call("at", { target: 'button "Edit 30"' })).element.name).toBe("Edit 30");
  expect((await world.call("at", { target: "document button:nth(2)" })).element.name).toBe("Edit 1");
});

test("a long page beside the window that has the match is not searched", async () => {
  const { world, asked } = longPage(1500);
  const own = world.start("own");
  world.open(own, { box: [200, 0, 200, 200] }, [button("Save")]);
  await world.call("click", { target: 'button "Save"' });
  expect(own.clicks).toEqual(["Save"]);
  expect(asked).not.toContain("GetMatches");
  expect(asked.length).toBeLessThan(500);
});

test("a frozen app beside the focused one holds up a click for only a moment, and a live one is still heard", async () => {
  const world = new World();
  const [other, own] = [world.start("other"), world.start("own")];
  world.open(other, { box: [200, 0, 200, 200] }, [button("Save")]);
  world.open(own, {}, [button("Save")]);
  await expect(world.call("at", { target: 'button "Save"' })).rejects.toMatchObject(refused("ambiguous_target"));
  other.frozen = true;
  const started = performance.now();
  await world.call("click", { target: 'button "Save"' });
  expect(performance.now() - started).toBeLessThan(1000);
  expect(own.clicks).toEqual(["Save"]);
});
