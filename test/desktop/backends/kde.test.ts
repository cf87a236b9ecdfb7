import { describe, expect, test } from "vitest";
import { inside } from "../../../scripts/lab/index.js";
import { Bench } from "../harness/bench.js";
import { runDoctor, sh } from "../harness/doctor.js";
import { showLayer } from "../harness/layer.js";
import { Picture, pointIn } from "../harness/picture.js";
import { button, clicked } from "../harness/widgets.js";
import { Backend } from "./backend.js";
import { colours, presses, slow, Stage, within } from "./stage.js";

const point = { x: 200.5, y: 200.5 };

/** For a person who presses a key that KDE has bound. */
const invoke = (stage: Stage, shortcut: string) =>
  stage.run(
    "busctl",
    ...["--user", "call", "org.kde.kglobalaccel", "/component/kwin"],
    ...["org.kde.kglobalaccel.Component", "invokeShortcut", "s", shortcut],
  );

describe("kde", () => {
  const stage = new Stage("kde");

  test("panels are listed, and a layer that lets clicks through takes none", async () => {
    const red = await stage.open("red", { x: 100, y: 100 });
    const layer = await showLayer(stage.lab, "clear");
    await stage.lab.writeFile("/tmp/bar.json", JSON.stringify({ layer: "top", position: "bottom", height: 30 }));
    const bar = await stage.lab.start("waybar", ["--config", "/tmp/bar.json"]);
    const panels = async () =>
      (await stage.backend.scene()).surfaces.flatMap(({ kind, pid, bounds, mayPassInput = false }) =>
        kind === "panel" ? { pid, y: bounds.y, mayPassInput } : [],
      );
    await stage.eventually(panels).toEqual([
      { pid: layer.pid, y: 0, mayPassInput: true },
      { pid: bar.pid, y: 970, mayPassInput: false },
    ]);
    await bar.stop();
    await stage.backend.click(point);
    await stage.eventually(() => presses(red)).toHaveLength(1);
  });

  test("peeking at the desktop hides the windows, and KWin's own menu holds the input", async () => {
    await stage.open("red", { x: 100, y: 100 });
    await invoke(stage, "Show Desktop");
    await stage.eventually(() => stage.backend.window("red")).toMatchObject({ visible: false });
    await stage.backend.focus(await stage.backend.window("red"), point);
    await stage.expectOnTop("red", point);

    const grab = async () => (await stage.backend.scene()).grab;
    await invoke(stage, "Window Operations Menu");
    await stage.eventually(grab).toContain("menu");
    await stage.backend.click({ x: 1200.5, y: 800.5 });
    await stage.eventually(grab).toBeNull();
  });

  test("the app hears at once that the button of a killed service is up", async () => {
    const probe = await stage.lab.start("python3", [`${inside.checkout}/test/witness/probe.py`, "probe"]);
    await stage.lab.arrange("Probe", { x: 100, y: 100, width: 400, height: 300 });
    const doomed = await Backend.start(stage.lab);
    await doomed.click(point, { button: "middle" });
    await doomed.hold("left");
    const heard = async () =>
      probe.lines.map((line) => JSON.parse(line)).flatMap(({ event, button }) => (button === 1 ? event : []));
    await stage.eventually(heard).toEqual(["press"]);
    await doomed.app.signal("SIGKILL");
    await stage.eventually(heard).toEqual(["press", "release"]);
    await probe.stop();
  });

  test("a nested KWin is not mistaken for the one around it", async () => {
    const nested = await stage.lab.start("kwin_wayland", ["--virtual", "--no-lockscreen", "--socket", "wayland-7"]);
    try {
      const scene = async () => {
        const backend = await Backend.start(stage.lab, { WAYLAND_DISPLAY: "wayland-7", DISPLAY: null });
        return backend
          .scene()
          .then(String, String)
          .finally(() => backend.app.stop());
      };
      await stage.eventually(scene).toContain("is not the one on the session bus");
    } finally {
      await nested.stop();
    }
  });
});

describe("kde before setup", () => {
  const stage = new Stage("kde", { extension: false });

  test("setup gets the grant for its own program, binds a key that pauses, and takes both back", async () => {
    const { lab } = stage;
    const [XDG_CONFIG_HOME, XDG_DATA_HOME] = [`${inside.home}/.config`, `${inside.home}/.local/share`];
    const env = { HOME: "/tmp/o'neil $HOME 100%", XDG_CONFIG_HOME, XDG_DATA_HOME };
    const truepoint = async (...args: string[]) => {
      const { exitCode, stdout, stderr } = await lab.run("truepoint", args, { env });
      expect(exitCode, stdout + stderr).toBe(0);
      return stdout;
    };
    const statuses = async () => {
      const { capture, keys, pause_key } = (await runDoctor(lab, env)).byId;
      return [capture, keys, pause_key].map(({ status, message, fix }) => `${status}: ${fix ?? message}`);
    };
    const missing = ["fail", "fail", "warn"].map((status) =>
      expect.stringContaining(`${status}: Run \`truepoint setup`),
    );
    await lab.run("mkdir", [env.HOME]);
    expect(await statuses()).toEqual(missing);

    await truepoint("setup", "--yes", "--user-only");
    await stage
      .eventually(statuses)
      .toEqual([expect.stringMatching(/^ok/), expect.stringMatching(/^ok/), "ok: Meta+Alt+Esc pauses truepoint."]);

    const paused = async () => JSON.parse(await truepoint("status", "--json")).paused;
    expect(await paused()).toBe(false);
    // The person's keyboard is the X server's in which this KWin has its monitor.
    await sh(lab, "export DISPLAY=:99; xdotool mousemove 5 5 key super+alt+Escape mousemove 3839 1599");
    await stage.eventually(paused).toBe(true);

    await truepoint("setup", "--uninstall", "--yes");
    await stage.eventually(statuses).toEqual(missing);
    expect(await sh(lab, "find /tmp/o* ~ -name 'truepoint-*'")).toBe("");
  });
});

describe.runIf(slow)("kde on a seat", () => {
  const stage = new Stage("kde-seat");

  test("KWin's own pictures show what is on top, and uinput's clicks land, at scale 1 and 1.25", async () => {
    const red = await stage.open("red", { x: 100, y: 100 });
    for (const [index, scale] of [1, 1.25].entries()) {
      await stage.lab.setMonitors([{ width: 1000, height: 750, scale }]);
      await stage.lab.arrange("red", { x: 100, y: 100 });
      const window = await stage.backend.window("red");
      await stage.expectOnTop("red", within(window));
      expect(await stage.backend.colourAt({ x: window.bounds.x - 40, y: 300 })).not.toBe(colours.red);
      expect(await stage.backend.click(within(window, 40 + 100 * index), { modifiers: ["shift"] })).toBe("uinput");
    }
    const seen = async () => (await presses(red)).map(({ x, modifiers }) => [Math.floor(x), ...modifiers]);
    await stage.eventually(seen).toEqual([
      [40, "shift"],
      [140, "shift"],
    ]);
    await stage.lab.setMonitors();
  });

  test("KWin refuses a screenshot to Node, though truepoint has the grant", async () => {
    const script = `const { DescriptorBus } = await import("${inside.checkout}/dist/transport/dbus-descriptors.js");
      const name = "org.kde.KWin.ScreenShot2";
      const bus = await DescriptorBus.open(process.env.XDG_RUNTIME_DIR + "/bus", 60000);
      const call = { destination: name, path: "/org/kde/KWin/ScreenShot2", interface: name, member: "CaptureArea" };
      await bus.call({ ...call, signature: "iiuua{sv}h", body: [0, 0, 1, 1, {}, 0] }, 2).catch((error) => console.log(error.errorName));`;
    expect(await stage.run("node", "--input-type=module", "-e", script)).toContain("Error.NoAuthorized");
    expect(await stage.backend.colourAt(point)).toMatch(/^#/);
  });

  test("a left-handed person's settings do not swap uinput's buttons", async () => {
    const red = await stage.open("red", { x: 100, y: 100 });
    await stage.backend.click(point);
    const setLeftHanded = (on: boolean) =>
      sh(
        stage.lab,
        `for name in $(grep -l "truepoint pointer" /sys/class/input/event*/device/name | cut -d/ -f5); do
          busctl --user set-property org.kde.KWin /org/kde/KWin/InputDevice/$name org.kde.KWin.InputDevice leftHanded b ${on}
        done`,
      );
    await setLeftHanded(true);
    await stage.backend.click({ ...point, x: 300.5 }).finally(() => setLeftHanded(false));
    await stage.eventually(() => presses(red)).toMatchObject([{ button: 1 }, { button: 1 }]);
  });

  test("a button's box is where KWin's own picture shows it, at scale 1.25", async () => {
    const bench = new Bench(stage.lab, await stage.lab.connect());
    await bench.setScale(1.25);
    await bench.use("gtk3");
    try {
      await bench.show([button("Save", colours.red)]);
      await bench.desktop.click(pointIn(await bench.expectBox('button "Save"', colours.red), 3, 3));
      expect(await bench.log()).toEqual([clicked("Save")]);
    } finally {
      await bench.dismiss();
      await stage.lab.setMonitors();
    }
  });

  test("a window's own picture has it whole, though it is covered or on another workspace", async () => {
    await stage.open("red", { x: 100, y: 100 });
    const window = await stage.backend.window("red");
    await stage.expectOnTop("red", within(window));
    const desktop = await stage.lab.connect();
    const take = async (isolate: boolean) => {
      const { path } = await desktop.screenshot("/tmp/window.png", { cropWindow: window.id, isolate });
      return Picture.of(await stage.lab.readFile(path));
    };
    const uncovered = (await take(false)).boxOf(colours.red);
    expect(uncovered).toMatchObject({ width: 400, height: 300 });
    await stage.open("blue", { x: 150, y: 150 });
    await stage.expectOnTop("blue", within(await stage.backend.window("blue")));
    for (const workspace of ["1", "2"]) {
      await desktop.workspace(workspace);
      const picture = await take(true);
      expect(picture.boxOf(colours.blue)).toBeNull();
      expect(picture.boxOf(colours.red)).toEqual(uncovered);
    }
    await desktop.workspace("1");
  });
});
