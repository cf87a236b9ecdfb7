import { expect, test } from "vitest";
import { resultText } from "../../../../src/frontends/text/index.js";
import { button, label } from "../../../memory/helpers.js";
import { type Widget, widget } from "../../../memory/widget.js";
import { World } from "../../../memory/world.js";

function show(...children: Widget[]) {
  const world = new World();
  const app = world.start("notes");
  world.open(app, {}, children);
  const lines = async (given = {}) =>
    resultText("snapshot", await world.call("snapshot", given))
      .replaceAll(/ @e\d+/g, "")
      .split("\n")
      .slice(1)
      .map((line) => line.slice(2));
  return { world, app, lines };
}

test("controls and texts come in reading order, and a label is not said twice", async () => {
  const caption = label("City:", [0, 50, 40, 20]);
  const { lines } = show(
    label("Saved", [0, 170, 80, 20]),
    widget("textbox", "", { box: [50, 48, 100, 24], labelledBy: caption, text: "Ulm" }),
    caption,
    button("Close", [150, 0, 40, 30]),
    button("Open", [0, 2, 40, 26]),
  );
  expect(await lines()).toEqual(['button "Open"', 'button "Close"', 'textbox "City:" = "Ulm"', 'text "Saved"']);
});

test("a control without a name borrows the words on it or its tooltip, in targets too", async () => {
  const seven = widget("button", "", { box: [0, 0, 40, 30] }, [label("7", [5, 5, 20, 20])]);
  const { world, app, lines } = show(seven, button("", [50, 0, 40, 30], { description: "Play\nOr open a file" }));
  expect(await lines()).toEqual(['button "7"', 'button "Play"']);
  for (const target of ['button "7"', 'button[name="Play"]']) await world.call("click", { target });
  expect(app.clicks).toHaveLength(2);
});

test("a long tooltip lends only its title", async () => {
  const { lines } = show(button("", undefined, { description: "Crop Tool: Remove edge areas from image or layer" }));
  expect(await lines()).toEqual(['button "Crop Tool"']);
});

test("what is scrolled away is folded, and a snapshot of its list has it", async () => {
  const rows = [0, 1, 2].map((row) =>
    widget("listitem", `Row ${row}`, { box: [0, 150 * row, 200, 20], without: row > 1 ? ["showing"] : [] }),
  );
  const { lines } = show(widget("list", "Files", { box: [0, 0, 200, 200] }, rows));
  expect(await lines()).toEqual([
    'list "Files"',
    '  listitem "Row 0"',
    '  listitem "Row 1"',
    expect.stringContaining("more out of view"),
  ]);
  expect(await lines({ target: "list" })).toContain('listitem "Row 2" (offscreen)');
});

test("nothing under a menu is marked", async () => {
  const world = new World();
  const item = widget("menuitem", "Cut", { box: [0, 0, 100, 50] });
  const menu = widget("menu", "", { box: [0, 0, 100, 50] }, [item]);
  world.openPage([button("Under"), button("Beside", [110, 10, 80, 30]), menu]);
  const { elements } = await world.call("screenshot", { path: ".png", annotate: true });
  expect(elements.map(({ name }) => name)).toEqual(["Beside", "Cut"]);
  expect(resultText("snapshot", await world.call("snapshot"))).toMatch(/button "Under" @e\d+ \(covered\)/);
});

test("a dead object that its container goes on listing is no sign of change", async () => {
  const dead = widget("textbox", "", { box: [0, 50, 80, 30], states: ["defunct"], without: ["visible", "showing"] });
  const { world } = show(button("Save"), dead);
  expect(await world.call("snapshot")).toMatchObject({ truncated: false, warnings: [] });
});

test("a field that has no name, or only that of its group, goes by the label on its line", async () => {
  const field = (name: string, y: number) => widget("textbox", name, { box: [60, y, 100, 24] });
  const inside = [label("Width", [0, 2, 50, 20]), field("Size", 0), label("Height", [0, 32, 50, 20]), field("", 30)];
  const { world } = show(widget("group", "Size", { box: [0, 0, 200, 100] }, [...inside, field("Size", 60)]));
  const { elements } = await world.call("find", { target: "textbox" });
  expect(elements.map(({ name }) => name)).toEqual(["Width", "Height", "Size"]);
});
