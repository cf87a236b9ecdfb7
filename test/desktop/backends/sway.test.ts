import { readFile } from "node:fs/promises";
import { describe, expect, onTestFinished, test } from "vitest";
import type { Environment } from "../../../scripts/lab/index.js";
import { showLayer } from "../harness/layer.js";
import { Backend } from "./backend.js";
import { Stage, within } from "./stage.js";

describe("sway", () => {
  const stage = new Stage("sway");
  const sway = (command: string) => stage.run("swaymsg", "--", command);
  const point = { x: 200, y: 200 };

  test("a floating window is above a focused tiled one, and below a full-screen one", async () => {
    await stage.open("red", { x: 100, y: 100 });
    await stage.open("blue");
    await stage.expectOnTop("red", point);
    await sway("[title=blue] fullscreen enable");
    await stage.expectOnTop("blue", point);
    expect(await stage.backend.window("red")).toMatchObject({ visible: false });
  });

  test("only a sticky window follows to another workspace", async () => {
    await stage.open("red", { x: 100, y: 100 });
    await stage.open("blue", { x: 100, y: 100 });
    await sway("[title=red] sticky enable; workspace 2");
    await stage.expectOnTop("red", point);
    expect(await stage.backend.window("blue")).toMatchObject({ visible: false, workspace: "1" });
    await sway("workspace 1");
  });

  test.each(["tabbed", "stacking"])(
    "in a %s layout, the shown window's content starts below the titles",
    async (layout) => {
      await stage.open("red");
      await stage.open("blue");
      await sway(`[title=blue] layout ${layout}; [title=blue] border pixel 3`);
      await stage.expectOnTop("blue", point);
      expect(await stage.backend.window("red")).toMatchObject({ visible: false });
      const { content, bounds } = await stage.backend.window("blue");
      expect(bounds.y).toBe(0);
      await stage.eventually(() => stage.backend.colourAt(content)).toBe("#0000ff");
      expect(await stage.backend.colourAt({ x: content.x, y: content.y - 1 })).not.toBe("#0000ff");
    },
  );

  test("a bar is a panel, and a launcher is a grab but not a lock", async () => {
    await stage.open("red");
    await stage.lab.writeFile("/tmp/bar.json", JSON.stringify({ height: 30, layer: "top" }));
    const bar = await stage.lab.start("waybar", ["--config", "/tmp/bar.json"]);
    await stage.eventually(() => stage.topAt({ x: 500, y: 29 })).toBe("bar");
    await stage.expectOnTop("red", within(await stage.backend.window("red")));
    await bar.stop();

    const launcher = await stage.lab.start("fuzzel");
    await stage.eventually(async () => (await stage.backend.scene()).grab).not.toBeNull();
    expect(await stage.backend.locked()).toBe(false);
    await launcher.stop();
    await stage.eventually(async () => (await stage.backend.scene()).grab).toBeNull();
  });

  test("a nested sway is not taken for its parent, and the two are not guessed between", async () => {
    await stage.lab.writeFile("/tmp/nested", "xwayland disable\nswaybg_command -\nexec echo up on $WAYLAND_DISPLAY\n");
    const env = { WLR_BACKENDS: "wayland", WLR_RENDERER: "pixman" };
    const nested = await stage.lab.start("sway", ["--unsupported-gpu", "--config", "/tmp/nested"], { env });
    const display = (await nested.waitForLine((line) => line.startsWith("up on"))).slice("up on ".length);

    const inside = await Backend.start(stage.lab, { WAYLAND_DISPLAY: display });
    expect((await inside.scene()).monitors).toMatchObject([{ name: "WL-1" }]);
    expect((await stage.backend.scene()).monitors).toMatchObject([{ name: "HEADLESS-1" }]);
    const stripped = await Backend.start(stage.lab, { WAYLAND_DISPLAY: null, SWAYSOCK: null, DISPLAY: null });
    await expect(stripped.address()).rejects.toMatchObject({
      kind: "no_desktop",
      fix: expect.stringContaining(display),
    });
    await nested.stop();
  });

  test("the grim that waits for the next picture shows the screen as it is by then, and is replaced if it ends", async () => {
    const waiting = async () => (await stage.lab.run("pgrep", ["-x", "grim"])).stdout.split("\n").filter(Boolean);
    await stage.open("red", { x: 100, y: 100 });
    await stage.expectOnTop("red", point);
    await stage.eventually(waiting).toHaveLength(1);
    const [pid] = await waiting();
    await stage.run("kill", pid);
    await stage.eventually(waiting).not.toContain(pid);
    const red = await stage.backend.colourAt(point);
    await stage.eventually(waiting).toHaveLength(1);
    await sway("workspace 2");
    await stage.lab.look();
    expect(await stage.backend.colourAt(point)).not.toEqual(red);
    await sway("workspace 1");
  });

  test("a missing grim is named, with how to install it", async () => {
    const backend = await Backend.start(stage.lab, { PATH: "/lab/bin" });
    await expect(backend.colourAt(point)).rejects.toMatchObject({ fix: expect.stringContaining("install grim") });
  });
});

describe("sway's unlisted layers", () => {
  const stage = new Stage("sway");
  const grab = async () => (await stage.backend.scene()).grab;
  const overlays = async () =>
    (await stage.backend.scene()).surfaces.flatMap((each) => (each.mayPassInput ? each.app : []));
  const busDaemon = ["--user", "call", "org.freedesktop.DBus", "/org/freedesktop/DBus", "org.freedesktop.DBus"];
  const daemonRuns = async () =>
    (await stage.run("busctl", ...busDaemon, "NameHasOwner", "s", "org.freedesktop.Notifications")).includes("true");

  async function start(command: string, args: string[] = [], env: Environment = {}) {
    const app = await stage.lab.start(command, args, { env });
    onTestFinished(() => app.stop());
    return app;
  }

  /** A program that does nothing, under this name. */
  async function startNamed(name: string, args: string[] = [], env: Environment = {}) {
    await stage.run("ln", "-sf", "/bin/sh", `/tmp/${name}`);
    const app = await start(`/tmp/${name}`, ["-c", "echo ready; read line", ...args], env);
    await app.waitForLine((line) => line === "ready");
    return app;
  }

  async function startMako() {
    const mako = await start("mako");
    await stage.eventually(daemonRuns).toBe(true);
    await stage.eventually(overlays).toEqual([]);
    return mako;
  }

  test("a scene starts no notification daemon", async () => {
    expect(await overlays()).toEqual([]);
    expect(await daemonRuns()).toBe(false);
  });

  test("a panel lies over the monitor while mako shows a notification", async () => {
    await startMako();
    await stage.run("notify-send", "Title");
    expect(await overlays()).toEqual(["notifications"]);
    await stage.run("makoctl", "dismiss", "--all");
    await stage.eventually(overlays).toEqual([]);
  });

  test("a frozen daemon may show one, and holds up no scene", async () => {
    const mako = await startMako();
    await mako.signal("SIGSTOP");
    try {
      const started = performance.now();
      for (let scenes = 0; scenes < 20; scenes++) expect(await overlays()).toEqual(["notifications"]);
      expect(performance.now() - started).toBeLessThan(4000);
    } finally {
      await mako.signal("SIGCONT");
    }
    await stage.eventually(overlays).toEqual([]);
  });

  test.for([
    ["dunst", 0, []],
    ["dunst", 1, ["notifications"]],
    ["SwayNotificationCenter", 0, []],
    ["SwayNotificationCenter", 1, ["notifications"]],
    ["another daemon", 0, ["notifications"]],
  ] as const)("a stand-in for %s with %i notifications gives %j", async ([name, count, expected]) => {
    await stage.lab.writeFile("/tmp/notifier.py", await readFile(new URL("notifier.py", import.meta.url)));
    const daemon = await start("python3", ["/tmp/notifier.py", name, String(count)]);
    await daemon.waitForLine((line) => line === "ready");
    await stage.eventually(overlays).toEqual(expected);
  });

  test("a panel lies over the monitor while an overlay program runs on this display", async () => {
    await startNamed("squeekboard", [], { WAYLAND_DISPLAY: "elsewhere" });
    const wob = await startNamed("wob");
    await stage.eventually(overlays).toEqual(["wob"]);
    await wob.stop();
    await stage.eventually(overlays).toEqual([]);
  });

  test.for([
    [[], /^fuzzel$/],
    [["--dmenu", "--password"], /password prompt/],
  ] as const)("the grab of fuzzel %j is %s", async ([args, name]) => {
    const fuzzel = await start("fuzzel", [...args]);
    await stage.eventually(grab).toEqual(expect.stringMatching(name));
    await fuzzel.stop();
    await stage.eventually(grab).toBeNull();
  });

  test("an unknown layer may be a password prompt, whatever launcher runs hidden or elsewhere", async () => {
    await startNamed("walker", ["--gapplication-service"]);
    await startNamed("rofi", [], { WAYLAND_DISPLAY: "elsewhere" });
    await showLayer(stage.lab, "unlisted", { holdsKeyboard: true });
    expect(await grab()).toBe("an unknown layer, which may be a password prompt");
  });

  test("beside a pinentry, a launcher's grab is a password prompt", async () => {
    await start("fuzzel");
    await stage.eventually(grab).toBe("fuzzel");
    await startNamed("pinentry-bemenu");
    expect(await grab()).toMatch(/password prompt/);
  });

  test("an XWayland menu is no grab", async () => {
    await stage.open("red", { x: 100, y: 100 }, { xwayland: true });
    const point = within(await stage.backend.window("red"));
    await stage.expectOnTop("red", point);
    await stage.backend.click(point, { button: "right" });
    await stage.eventually(() => stage.backend.colourAt({ x: point.x + 20, y: point.y + 15 })).not.toBe("#ff0000");
    expect(await grab()).toBeNull();
  });
});
