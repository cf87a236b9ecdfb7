import { describe, expect, test } from "vitest";
import { tellHyprland } from "../harness/hyprland.js";
import { slow, Stage } from "./stage.js";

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
