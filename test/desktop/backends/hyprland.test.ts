import { describe, expect, test } from "vitest";
import { slow, Stage } from "./stage.js";

/** hyprctl gives up after five seconds, which one repaint can take under emulation. */
const request = `import os, socket, sys
hyprland = socket.socket(socket.AF_UNIX)
hyprland.connect(os.path.expandvars("$XDG_RUNTIME_DIR/hypr/$HYPRLAND_INSTANCE_SIGNATURE/.socket.sock"))
hyprland.send(sys.argv[1].encode())
print(hyprland.recv(1000).decode(), end="")`;

describe.runIf(slow)("hyprland", () => {
  const stage = new Stage("hyprland");
  const tell = async (text: string) => expect(await stage.run("python3", "-S", "-c", request, text)).toBe("ok");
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
