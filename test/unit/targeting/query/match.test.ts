import { expect, test } from "vitest";
import { findWords } from "../../../../src/base/spelling.js";
import { button, label, refused } from "../../../memory/helpers.js";
import { type Box, type Widget, widget } from "../../../memory/widget.js";
import { World } from "../../../memory/world.js";

function form() {
  const world = new World();
  const app = world.start("notes", "gtk4");
  const row = (index: number): Box => [10, 10 + 20 * index, 150, 18];
  const city = widget("textbox", "", { box: row(4), text: "Ulm", labelledBy: label("City", row(5)) });
  world.open(app, { box: [0, 0, 400, 300] }, [
    button("Save", row(0), { id: "save" }),
    button("Save as", row(1), { description: "Keep a copy" }),
    button("Print", row(2), { without: ["enabled"] }),
    widget("checkbox", "Wrap lines", { box: row(3), states: ["checked"] }),
    city,
    city.spec.labelledBy!,
    widget("textbox", "Query", { box: row(6), attributes: { "placeholder-text": "Search notes" } }),
    widget("password", "PIN", { box: row(7), text: "1234" }),
    button("Secret", row(8), { without: ["visible", "showing"] }),
    widget("list", "Orders", { box: [200, 0, 200, 200] }, [
      widget("group", "", { box: [200, 0, 200, 30] }, [button("Reload", [200, 0, 80, 30])]),
      widget("listitem", "Order 12 is late", { box: [200, 40, 200, 90] }, [
        label("Order 12 is late", [200, 40, 200, 30]),
        button("Cancel order", [200, 80, 80, 30]),
      ]),
    ]),
  ]);
  return { world, app };
}

test.for([
  ["checkbox", ["Wrap lines"]],
  ["check_box", ["Wrap lines"]],
  ["button", ["Save", "Save as", "Print", "Reload", "Cancel order"]],
  ['button "SAVE"', ["Save"]],
  ['button "sav"', ["Save", "Save as"]],
  ['button "Secret"', []],
  ['button "Wrap lines"', []],
  ['textbox "City"', ["City"]],
  ['textbox "Search notes"', ["Query"]],
  ['button "Keep a copy"', ["Save as"]],
  ["#save", ["Save"]],
  ['button[name="Save"]', ["Save"]],
  ['button[name="save"]', []],
  ['button[name^="sa"]', ["Save", "Save as"]],
  ['button[name$=" AS"]', ["Save as"]],
  ['button[name*="RIN"]', ["Print"]],
  ['*[description*="copy"]', ["Save as"]],
  ['*[role="check_box"]', ["Wrap lines"]],
  ['textbox[value="Ulm"]', ["City"]],
  ['textbox[value="1234"]', []],
  ["textbox[password=true]", ["PIN"]],
  ["*[checked=true]", ["Wrap lines"]],
  ["checkbox[checked=false]", []],
  ["button[disabled=true]", ["Print"]],
  ['button[enabled=true][name*="r"]', ["Reload", "Cancel order"]],
  ["list button", ["Reload", "Cancel order"]],
  ["list > button", ["Reload"]],
  ['list "Orders" > listitem > button', ["Cancel order"]],
  ["button:nth(2)", ["Save as"]],
  ["list button:nth(2)", ["Cancel order"]],
  ["button:nth(6)", []],
])("%s finds %j", async ([target, names]) => {
  const { elements } = await form().world.call("find", { target });
  expect(elements.map(({ name }) => name)).toEqual(names);
});

test.for([
  ['text "12 IS"', [{ role: "label", name: "Order 12 is late" }]],
  ['text "Ulm"', [{ role: "textbox", name: "City" }]],
  ['text "Secret"', []],
  ['text "1234"', []],
])("%s finds the innermost visible element with those words", async ([target, elements]) => {
  expect(await form().world.call("find", { target })).toMatchObject({ elements });
});

test.for([
  ['button "Wrap lines"', "Wrap lines"],
  ['button "Save"', "Save"],
  ['checkbox "Reload"', "Reload"],
])("an act on %s tries the role first, and then any control", async ([target, clicked]) => {
  const { world, app } = form();
  await world.call("click", { target });
  await world.wait(500);
  expect(app.clicks).toEqual([clicked]);
});

test.for([
  ['button "sav"', "ambiguous_target", ["Save", "Save as"]],
  ['button "Pirnt"', "no_match", ["Print", "PIN"]],
  ['button "Xylophone"', "no_match", []],
  ['cell "Reload"', "no_match", ["Reload"]],
  ["button[name]", "invalid_selector", []],
])("an act on %s fails with %s, offers %j and sends nothing", async ([target, kind, names]) => {
  const { world } = form();
  const error = await world.call("click", { target, timeoutMs: 100 }).catch((thrown) => thrown);
  expect(error).toMatchObject(refused(kind));
  expect([(error.candidates ?? []).map(({ name }) => name), world.sent]).toEqual([names, []]);
});

test("at most five near misses are offered", async () => {
  const world = new World();
  world.open(
    world.start("notes"),
    {},
    [..."1234567"].map((digit, index) => button(`Save ${digit}`, [0, 25 * index, 80, 20])),
  );
  const { candidates } = await world.call("click", { target: 'button "Svae"', timeoutMs: 0 }).catch((error) => error);
  expect(candidates).toHaveLength(5);
});

async function clicksOn(target: string, widgets: Widget[]) {
  const world = new World();
  const app = world.start("notes", "gtk4");
  world.open(app, { box: [0, 0, 400, 300] }, widgets);
  await world.call("click", { target, timeoutMs: 0 });
  await world.wait(500);
  return app.clicks;
}

const spelled = [
  ["Versandkosten", "Ver\u00adsand\u00adkosten"],
  ["Add to cart", "Add\u00a0to\u202fcart"],
  ["Open notes.txt", "Open \u2068notes\u2069.txt"],
  ["Sign in", "Sign\u200b in"],
  ["Café", "Cafe\u0301"],
  ["Don't save", "Don’t Save"],
  ["Delete 'a'", "Delete “a”"],
  ["1-5", "1–5"],
  ["Sort...", "Sort…"],
  ["Sort", "Sort…"],
  ["Print…", "Print"],
  ["’", "’"],
];

test.for(spelled)("%j is the button %j", async ([typed, name]) => {
  const names = new Set([...spelled.map(([, each]) => each), "Sort Ascending", "‘"]);
  const buttons = [...names].map((each, index) => button(each, [10, 20 * index, 150, 18]));
  expect(await clicksOn(`button "${typed}"`, buttons)).toEqual([name]);
});

test.for(spelled.slice(0, 9))("the words %j are found in %j", ([typed, written]) => {
  expect(findWords(`(${written})`, typed)).toEqual([1, written.length + 1]);
});

test("of several matches, the only one that is on screen and enabled is meant", async () => {
  const others = () => [
    button("Next a", [10, 10, 80, 20], { without: ["enabled"] }),
    button("Next b", [10, 900, 80, 20]),
  ];
  expect(await clicksOn('button "Next"', [...others(), button("Next c", [10, 50, 80, 20])])).toEqual(["Next c"]);
  await expect(clicksOn('button "Next"', others())).rejects.toMatchObject(refused("ambiguous_target"));
});

test("a row and its own control are one, unless it has two of that name", async () => {
  const pressed: number[] = [];
  const own = (x: number) => widget("checkbox", "Large Text", { box: [x, 10, 40, 20], onClick: () => pressed.push(x) });
  const row = (...inside: Widget[]) => [
    widget("checkbox", "Large Text", { box: [0, 0, 400, 40] }, [widget("group", "", { box: [0, 0, 400, 40] }, inside)]),
  ];
  await clicksOn('checkbox "Large Text"', row(own(300)));
  expect(pressed).toEqual([300]);
  await expect(clicksOn('checkbox "Large Text"', row(own(200), own(300)))).rejects.toMatchObject(
    refused("ambiguous_target"),
  );
});
