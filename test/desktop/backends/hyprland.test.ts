import { describe, expect, test } from "vitest";
import { tellHyprland } from "../harness/hyprland.js";
import { showLayer } from "../harness/layer.js";
import { presses, slow, Stage } from "./stage.js";

describe.runIf(slow)("hyprland", () => {
  const stage = new Stage("hyprland");
  const tell = (text: string) => tellHyprland(stage.lab, text);
  const dispatch = (code: string) => tell(`dispatch hl.dsp.${code}`);
  const point = { x: 200.5, y: 200.5 };

  test("floating, full-screen, special and pinned windows stack as they are drawn", async () => {
    await stage.open("red", { x: 100, y: 100 });
    await stage.open("blue");
    await stage.expectOnTop("red", point);

    await dispatch('window.fullscreen({ mode = "fullscreen", window = "title:blue" })');
    await stage.expectOnTop("blue", point);
    await dispatch('window.fullscreen({ mode = "fullscreen", window = "title:blue" })');

    await dispatch('window.move({ workspace = "special:lab", window = "title:blue" })');
    await stage.expectOnTop("blue", point);
    expect(await stage.topAt({ x: 2, y: 2 })).toBe("special:lab");
    await dispatch('workspace.toggle_special("lab")');
    await stage.expectOnTop("red", point);
    expect(await stage.backend.window("blue")).toMatchObject({ visible: false, workspace: "special:lab" });

    await dispatch('window.pin({ window = "title:red" })');
    await dispatch("focus({ workspace = 2 })");
    await stage.expectOnTop("red", point);
    await dispatch("focus({ workspace = 1 })");
  });

  test("a click passes a clear layer and a no_focus window, and a stay_focused window takes every one", async () => {
    const setRule = (name: string, value: number) =>
      dispatch(`window.set_prop({ prop = "${name}", value = "${value}", window = "title:red" })`);
    const blue = await stage.open("blue");
    const red = await stage.open("red", { x: 100, y: 100 });
    await setRule("no_focus", 1);
    expect(await stage.topAt(point)).toBe("blue");
    const layer = await showLayer(stage.lab, "clear");
    await stage.backend.click(point);
    await stage.eventually(() => presses(blue)).toHaveLength(1);
    await layer.stop();

    await setRule("no_focus", 0);
    await setRule("stay_focused", 1);
    const beside = { x: 800.5, y: 600.5 };
    expect(await stage.topAt(beside)).toBe((await stage.backend.window("red")).app);
    await stage.backend.click(beside);
    await stage.backend.click(point);
    await stage.eventually(() => presses(red)).not.toEqual([]);
    expect(await presses(blue)).toHaveLength(1);
  });

  test("only the shown tab of a group is visible, and a launcher is a panel that grabs", async () => {
    await stage.open("red");
    await dispatch("group.toggle()");
    await stage.open("blue");
    await stage.expectOnTop("blue", point);
    expect(await stage.backend.window("red")).toMatchObject({ visible: false });

    const launcher = await stage.lab.start("fuzzel");
    await stage.eventually(() => stage.backend.scene()).toMatchObject({ grab: "launcher" });
    expect(await stage.topAt({ x: 500, y: 375 })).toBe("launcher");
    await launcher.stop();
    await stage.eventually(() => stage.backend.scene()).toMatchObject({ grab: null });
  });
});
