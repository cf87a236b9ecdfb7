import { expect, test } from "vitest";
import { World } from "../../../memory/world.js";
import { button, greysIn, kindsOf, refused } from "../../../memory/helpers.js";
import { widget } from "../../../memory/widget.js";
import { resultText } from "../../../../src/frontends/text/index.js";

const path = ".png";

/** A window with a button and a canvas, wholly under a bank's. */
function covered() {
  const world = new World();
  const [notes, bank] = [world.start("notes"), world.start("bank")];
  const sheet = widget("canvas", "Sheet", { box: [10, 60, 80, 30] });
  const window = world.open(notes, { box: [100, 50, 120, 100], grey: 111 }, [button("Save"), sheet]);
  const cover = world.open(bank, { box: [90, 40, 200, 200], grey: 222 }, [button("Pay", [0, 0, 200, 200])]);
  return { world, notes, bank, window, cover, view: { cropWindow: window.id, isolate: true } };
}

test("the picture has the window alone, with its controls, and says when it may be stale", async () => {
  const { world, cover, view } = covered();
  const picture = await world.call("screenshot", { path, annotate: true, ...view });
  expect(picture).toMatchObject({ width: 120, height: 100, elements: [{ name: "Save", point: { x: 50, y: 25 } }] });
  expect(kindsOf(picture)).toEqual(["may_be_stale"]);
  expect(resultText("screenshot", { ...picture, path })).toContain(`--crop-window ${view.cropWindow} --isolate\n`);
  world.place(cover, [150, 40, 200, 200]);
  for (const [name, given] of [
    ["screenshot", {}],
    ["zoom", { region: "60,0,120,50" }],
  ] as const) {
    const plain = await world.call(name, { path, ...given, ...view });
    expect([[...(await greysIn(plain))], kindsOf(plain)]).toEqual([[111], []]);
  }
});

test("what is off limits has no picture of its own, is no obstacle to another's, and a lock refuses it", async () => {
  const { world, view } = covered();
  const given = { path, ...view };
  await expect(world.call("screenshot", given, { denyApps: ["notes"] })).rejects.toMatchObject(
    refused("permission_denied"),
  );
  await expect(world.call("at", { target: "50,25", ...view }, { denyApps: ["notes"] })).rejects.toMatchObject(
    refused("permission_denied"),
  );
  expect([...(await greysIn(await world.call("screenshot", given, { denyApps: ["bank"] })))]).toEqual([111]);
  world.paint = () => (world.locked = true);
  await expect(world.call("screenshot", given)).rejects.toMatchObject(refused("screen_locked"));
});

test.for([
  ["covered", {}],
  ["on another workspace", { visible: false, workspace: "2" }],
  [
    "beyond the screen",
    { bounds: { x: 500, y: 0, width: 120, height: 100 }, content: { x: 500, y: 0, width: 120, height: 100 } },
  ],
] as const)("in the background, a point works a window that is %s, and nothing else is sent", async ([, state]) => {
  const { world, notes, window, view } = covered();
  const { view: token } = await world.call("screenshot", { path, ...view });
  Object.assign(window, state);
  const result = await world.call("click", { target: "50,25", view: token, background: true });
  expect(result).toMatchObject({ route: "action", window: { visible: window.visible }, changes: [] });
  await expect(world.call("click", { target: "50,75", view: token, background: true })).rejects.toMatchObject(
    refused("action_not_supported"),
  );
  expect([notes.clicks, world.sent.map(({ what, to }) => [what, to])]).toEqual([["Save"], [["DoAction", "notes"]]]);
});

test("otherwise the window is raised first, and what stays over it gets nothing", async () => {
  const { world, notes, bank, view } = covered();
  await expect(world.call("click", { target: "130,75", ...view })).rejects.toMatchObject(refused("off_screen"));
  expect(world.sent).toEqual([]);
  await world.call("click", { target: "50,75", ...view });
  world.layer("osd", [100, 100, 120, 50]);
  for (const [name, given] of [
    ["click", { target: "50,75" }],
    ["drag", { from: "50,25", to: "50,75" }],
  ] as const)
    await expect(world.call(name, { ...given, ...view })).rejects.toMatchObject(refused("obscured"));
  expect([notes.clicks, bank.clicks]).toEqual([["Sheet"], []]);
});

test("a view goes stale with its window's size, and isolate needs a window", async () => {
  const { world, window, view } = covered();
  const { view: token } = await world.call("screenshot", { path, ...view });
  world.place(window, [100, 50, 150, 100]);
  await expect(world.call("click", { target: "50,25", view: token })).rejects.toMatchObject(refused("stale_view"));
  await expect(world.call("screenshot", { path, isolate: true })).rejects.toThrow(/isolate needs a window/);
});
