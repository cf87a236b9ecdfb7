import { describe, expect, test } from "vitest";
import { defaultMonitor, desktopNames, machineMonitor } from "../../../scripts/lab/index.js";
import { channels } from "../harness/scenario.js";
import { Backend } from "./backend.js";
import { presses, slow, Stage, within } from "./stage.js";

const overlap = { x: 400, y: 330 };

describe.each(desktopNames.filter((name) => slow || name !== "hyprland"))("%s", (name) => {
  const stage = new Stage(
    name,
    name === "gnome" || name === "kde"
      ? {
          virtualMonitors: [
            { width: 1600, height: 1000 },
            { width: 1200, height: 800 },
          ],
        }
      : {},
  );
  const x11 = name.startsWith("x11");

  test("the first click arrives, and so do modifiers and a second click at one point", async () => {
    const witness = await stage.open("red", { x: 100, y: 100 });
    const window = await stage.backend.window("red");
    expect(await stage.backend.click(within(window))).toBe(channels[name]);
    await stage.backend.click(within(window, 240), { modifiers: ["shift", "ctrl"] });
    // Another device takes the pointer away.
    const other = await Backend.start(stage.lab);
    await other.click(within(window, 340));
    await stage.backend.click(within(window, 240), { button: "middle" });
    await other.app.stop();

    const seen = async () =>
      (await presses(witness)).map((each) => [Math.floor(each.x), each.button, each.count, ...each.modifiers]);
    await stage.eventually(seen).toEqual([
      [40, 1, 1],
      [240, 1, 1, "shift", "ctrl"],
      [340, 1, 1],
      [240, 2, 1],
    ]);
  });

  test("focusing a window raises it, in the scene as on the screen", async () => {
    await stage.open("red", { x: 100, y: 100 });
    await stage.open("blue", { x: 300, y: 200 });
    for (const [title, point] of [
      ["red", { x: 150, y: 200 }],
      ["blue", { x: 650, y: 450 }],
    ] as const) {
      await stage.backend.focus(await stage.backend.window(title), point);
      expect(await stage.backend.window(title)).toMatchObject({ focused: true });
      await stage.expectOnTop(title, overlap);
    }
  });

  // xfwm4 does not reliably let a window onto a monitor that was added to Xvfb. Openbox does, with the same backend.
  const movesWindows = name !== "x11-composited";
  test.runIf(movesWindows)("a click lands on a rotated monitor that is added while the backend runs", async () => {
    const { width, height } = name === "hyprland" ? machineMonitor : defaultMonitor;
    const [scale, origin] = x11 ? [1, 0] : name === "gnome" || name === "kde" ? [1.25, 0] : [1.25, -width / 1.25];
    await stage.lab.setMonitors();
    await stage.backend.click({ x: 900.5, y: 700.5 });
    const second = { x: origin + width / scale, y: 0 };
    await stage.lab.setMonitors([
      { width, height, scale, x: origin, y: 0 },
      { width: 1200, height: 800, scale: 1, transform: x11 ? 0 : 1, ...second },
    ]);
    try {
      const monitors = (await stage.backend.scene()).monitors.toSorted((a, b) => a.bounds.x - b.bounds.x);
      expect(monitors).toMatchObject([
        { bounds: { x: origin, y: 0, width: width / scale, height: height / scale }, scale, transform: 0 },
        x11
          ? { bounds: { ...second, width: 1200, height: 800 } }
          : { bounds: { ...second, width: 800, height: 1200 }, transform: 1 },
      ]);
      const witness = await stage.open("red", { x: second.x + 100, y: 100 });
      for (const [index, x] of [second.x + 100, origin + 100].entries()) {
        await stage.lab.arrange("red", { x, y: 100 });
        const point = within(await stage.backend.window("red"), 40 + 100 * index);
        await stage.expectOnTop("red", point);
        await stage.backend.click(point);
      }
      await stage.eventually(async () => (await presses(witness)).map((each) => Math.floor(each.x))).toEqual([40, 140]);
    } finally {
      await stage.lab.setMonitors();
    }
  });

  test("a real locker is noticed, and so is its end", async () => {
    expect(await stage.backend.locked()).toBe(false);
    await stage.lab.lock();
    expect(await stage.backend.locked()).toBe(true);
    await stage.lab.unlock();
    expect(await stage.backend.locked()).toBe(false);
    await stage.backend.scene();
  });

  test("the desktop is found without its variables, and not by a dead one", async () => {
    const variables = [
      "WAYLAND_DISPLAY",
      "SWAYSOCK",
      "HYPRLAND_INSTANCE_SIGNATURE",
      "DISPLAY",
      "XDG_RUNTIME_DIR",
      "DBUS_SESSION_BUS_ADDRESS",
      "XDG_CURRENT_DESKTOP",
    ];
    const stripped = Object.fromEntries(variables.map((variable) => [variable, null]));
    const { kind, id, env } = await stage.backend.address();
    const found = await (await Backend.start(stage.lab, stripped)).address();
    expect(found).toMatchObject({ kind, id, env: { DBUS_SESSION_BUS_ADDRESS: env.DBUS_SESSION_BUS_ADDRESS } });
    const dead = await Backend.start(stage.lab, x11 ? { DISPLAY: ":77" } : { WAYLAND_DISPLAY: "wayland-77" });
    await expect(dead.address()).rejects.toMatchObject({ kind: "no_desktop" });
  });

  test.runIf(!x11)("an XWayland window is listed as such, and its display leads to the compositor", async () => {
    const witness = await stage.open("red", { x: 100, y: 100 }, { xwayland: true });
    const window = await stage.backend.window("red");
    expect(window).toMatchObject({ protocol: "x11", pid: witness.pid });
    await stage.backend.click(within(window));
    await stage
      .eventually(() => presses(witness))
      .toMatchObject([{ x: expect.closeTo(40.25, 0), y: expect.closeTo(80.25, 0) }]);
    const byDisplay = await Backend.start(stage.lab, {
      WAYLAND_DISPLAY: null,
      SWAYSOCK: null,
      HYPRLAND_INSTANCE_SIGNATURE: null,
    });
    expect((await byDisplay.address()).id).toBe((await stage.backend.address()).id);
  });
});
