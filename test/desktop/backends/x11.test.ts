import { describe, expect, test } from "vitest";
import { presses, Stage, within } from "./stage.js";

describe.each(["x11", "x11-composited"] as const)("%s", (name) => {
  const stage = new Stage(name);

  test("a menu is a popup on top, and a window on another workspace is not visible", async () => {
    await stage.open("red", { x: 100, y: 100 });
    await stage.open("blue", { x: 100, y: 100 });
    await stage.run("wmctrl", "-r", "blue", "-t", "1");
    await stage.expectOnTop("red", { x: 200, y: 200 });
    expect(await stage.backend.window("blue")).toMatchObject({ visible: false });

    const red = await stage.backend.window("red");
    await stage.backend.click(within(red), { button: "right" });
    await stage
      .eventually(async () => (await stage.backend.scene()).surfaces[0])
      .toMatchObject({ kind: "popup", parent: red.id });
  });

  test("ctrl is ctrl under ctrl:swapcaps, and left is left for a left-handed person", async () => {
    const witness = await stage.open("red", { x: 100, y: 100 });
    await stage.run("setxkbmap", "-option", "ctrl:swapcaps");
    await stage.run("xmodmap", "-e", "pointer = 3 2 1");
    await stage.backend.click(within(await stage.backend.window("red")), { modifiers: ["ctrl"] });
    await stage.eventually(() => presses(witness)).toMatchObject([{ button: 1, modifiers: ["ctrl"] }]);
    await stage.run("setxkbmap", "-option", "");
    await stage.run("xmodmap", "-e", "pointer = default");
  });
});
