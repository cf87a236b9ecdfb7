import { describe, expect, onTestFinished, test } from "vitest";
import { inside } from "../../../scripts/lab/index.js";
import { protocolVersion, uuid } from "../../../src/desktops/gnome/protocol.js";
import { Backend } from "./backend.js";
import { presses, Stage, within } from "./stage.js";

function inShell(stage: Stage, code: string) {
  return stage.run(
    "busctl",
    "--user",
    "call",
    "org.gnome.Shell",
    "/org/gnome/Shell",
    "org.gnome.Shell",
    "Eval",
    "s",
    code,
  );
}

describe("gnome", () => {
  const stage = new Stage("gnome");
  const grab = async () => (await stage.backend.scene()).grab;

  test("a menu is a popup, the top bar a panel, and a window on another workspace not visible", async () => {
    await stage.open("red", { x: 100, y: 100 });
    await stage.open("blue", { x: 100, y: 100 });
    await inShell(
      stage,
      "global.display.list_all_windows().find(w => w.title == 'blue').change_workspace_by_index(1, true)",
    );
    await stage.expectOnTop("red", { x: 200, y: 200 });
    expect(await stage.backend.window("blue")).toMatchObject({ visible: false, workspace: "2" });
    expect(await stage.topAt({ x: 300, y: 10 })).toBe("panel");

    const red = await stage.backend.window("red");
    await stage.backend.click(within(red), { button: "right" });
    const popup = async () => (await stage.backend.scene()).surfaces.find((each) => each.kind === "popup");
    await stage.eventually(popup).toMatchObject({ parent: red.id, visible: true });
  });

  test.each([
    ["the overview", "Main.overview.show()", "Main.overview.hide()"],
    [
      "a menu of the shell",
      "Main.panel.statusArea.dateMenu.menu.open()",
      "Main.panel.statusArea.dateMenu.menu.close()",
    ],
  ])("%s is a grab", async (_, open, close) => {
    await inShell(stage, open);
    await stage.eventually(grab).not.toBeNull();
    await inShell(stage, close);
    await stage.eventually(grab).toBeNull();
  });

  test.each([
    ["the overview", "Main.overview.show()", "Main.overview.hide()"],
    ["the screenshot tool", "Main.screenshotUI.open()", "Main.screenshotUI.close()"],
    ["Looking Glass", "Main.createLookingGlass().open()", "Main.lookingGlass.close()"],
    [
      "the window switcher",
      `import("resource:///org/gnome/shell/ui/altTab.js").then(({ WindowSwitcherPopup }) => {
        globalThis.switcher = new WindowSwitcherPopup();
        switcher._resetNoModsTimeout = () => {};
        switcher.show(false, "switch-windows", 0);
      })`,
      "switcher.destroy()",
    ],
  ])("%s shows windows", async (_, open, close) => {
    const showsWindows = async () => (await stage.backend.scene()).showsWindows ?? false;
    await stage.open("red", { x: 100, y: 100 });
    expect(await showsWindows()).toBe(false);
    await inShell(stage, open);
    try {
      await stage.eventually(showsWindows).toBe(true);
    } finally {
      await inShell(stage, close);
    }
    await stage.eventually(showsWindows).toBe(false);
  });

  test("focusing the focused window leads out of the overview", async () => {
    await stage.open("red", { x: 100, y: 100 });
    const red = await stage.backend.window("red");
    await stage.backend.focus(red, within(red));
    await inShell(stage, "Main.overview.show()");
    onTestFinished(async () => void (await inShell(stage, "Main.overview.hide()")));
    await stage.eventually(grab).not.toBeNull();
    await stage.backend.focus(red, within(red));
    expect(await stage.backend.scene()).toMatchObject({ grab: null, showsWindows: false });
  });

  test("Files, which connects through Mutter's service channel, has its own pid and its controls", async () => {
    const desktop = await stage.lab.connect();
    const has = (selector: string) =>
      stage.eventually(async () => (await desktop.find(selector)).elements).not.toEqual([]);
    const owners = async () =>
      (await stage.backend.scene()).surfaces.flatMap(({ kind, pid }) => (kind === "panel" ? [] : [{ kind, pid }]));
    await stage.run("truepoint", "open", "Files");
    const pid = Number(await stage.run("pgrep", "-x", "nautilus"));
    onTestFinished(async () => void (await stage.lab.run("kill", [String(pid)])));
    expect(await owners()).toEqual([{ kind: "window", pid }]);

    await has('button "Main Menu"');
    await desktop.key("F10");
    await stage.eventually(owners).toContainEqual({ kind: "popup", pid });
    await has('menuitem "Reload"');
    await desktop.key("Escape");
    await stage.eventually(owners).toHaveLength(1);
    await desktop.key("ctrl+shift+n");
    await has('button "Create"');
    expect(new Set((await owners()).map((each) => each.pid))).toEqual(new Set([pid]));
  });

  test("a notification is a panel", async () => {
    const banners = ["org.gnome.desktop.notifications", "show-banners"];
    await stage.run("gsettings", "set", ...banners, "true");
    await inShell(stage, "Main.notify('Title', 'Text')");
    await stage.eventually(() => stage.topAt({ x: 800, y: 70 })).toMatch(/notification/);
    await stage.run("gsettings", "set", ...banners, "false");
  });

  test("ctrl is ctrl under ctrl:swapcaps", async () => {
    const options = ["org.gnome.desktop.input-sources", "xkb-options"];
    await stage.run("gsettings", "set", ...options, "['ctrl:swapcaps']");
    const witness = await stage.open("red", { x: 100, y: 300 });
    await stage.backend.click(within(await stage.backend.window("red")), { modifiers: ["ctrl"] });
    await stage.eventually(() => presses(witness)).toMatchObject([{ modifiers: ["ctrl"] }]);
    await stage.run("gsettings", "reset", ...options);
  });

  test("a button comes up when the process that holds it dies", async () => {
    const held = async () => (await inShell(stage, "global.get_pointer()[2] != 0")).includes('"true"');
    await stage.backend.click({ x: 900.5, y: 700.5 });
    await stage.backend.hold("middle");
    await stage.eventually(held).toBe(true);
    await stage.backend.app.signal("SIGKILL");
    await stage.backend.app.waitForExit();
    await stage.eventually(held).toBe(false);
  });

  test("the extension refuses what is not a request of its protocol", async () => {
    const lines = [
      "nonsense",
      '{"protocol":0,"method":"scene","args":[]}',
      `{"protocol":${protocolVersion},"method":"constructor","args":[]}`,
      `{"protocol":${protocolVersion},"method":"focus","args":["1"]}`,
      `{"protocol":${protocolVersion},"method":"capture","args":[0,0,99999,99999]}`,
    ];
    const talk = `const socket = require("net").connect(process.env.XDG_RUNTIME_DIR + "/truepoint/gnome-shell." + process.env.WAYLAND_DISPLAY);
      socket.on("error", () => {}).pipe(process.stdout); socket.write(process.argv[1] + "x".repeat(2 ** 21));`;
    const replies = (await stage.run("node", "-e", talk, `${lines.join("\n")}\n`)).trim().split("\n");
    expect(replies.map((line) => Object.keys(JSON.parse(line))[0])).toEqual(["protocol", ...Array(5).fill("error")]);
    await stage.backend.scene();
  });

  test("a disabled extension is told as such, and its fix works", async () => {
    await stage.run("gnome-extensions", "disable", uuid);
    await stage.eventually(() => stage.backend.scene().catch((error) => error.message)).toMatch(/is disabled/);
    await runFix(stage);
    await stage.eventually(grab).toBeNull();
  });
});

async function runFix(stage: Stage) {
  const { fix } = await stage.backend.scene().catch((error) => error);
  await stage.run("sh", "-c", /`(.+?)`/.exec(fix)![1]!);
}

describe("gnome without the extension", () => {
  const stage = new Stage("gnome", { extension: false });
  const expectRefusal = (message: RegExp) =>
    expect(stage.backend.scene()).rejects.toMatchObject({
      kind: "unsupported",
      message: expect.stringMatching(message),
    });

  test("missing, awaiting a login and outdated are told apart", async () => {
    expect(await stage.backend.locked()).toBe(false);
    await expectRefusal(/not installed/);
    await runFix(stage);
    await expectRefusal(/new login/);
    await stage.lab.writeFile(
      `${inside.home}/.local/share/gnome-shell/extensions/${uuid}/metadata.json`,
      '{"version": 0}',
    );
    await expectRefusal(/outdated/);
  });
});

describe("gnome in the physical layout mode", () => {
  const stage = new Stage("gnome", { layoutMode: "physical", virtualMonitors: [{ width: 2400, height: 1600 }] });

  test("layout units are pixels", async () => {
    await stage.lab.setMonitors([{ width: 2400, height: 1600, scale: 2 }]);
    const backend = await Backend.start(stage.lab);
    expect((await backend.scene()).monitors).toMatchObject([{ bounds: { width: 2400, height: 1600 }, scale: 1 }]);
    const witness = await stage.open("red");
    const point = within(await backend.window("red"), 80, 160);
    await stage.expectOnTop("red", point);
    await backend.click(point);
    await stage.eventually(() => presses(witness)).toMatchObject([{ x: expect.closeTo(40.25, 0) }]);
  });
});
