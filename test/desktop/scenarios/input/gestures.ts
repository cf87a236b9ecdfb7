import { isDeepStrictEqual } from "node:util";
import { expect } from "vitest";
import type { Bench } from "../../harness/bench.js";
import { tellHyprland } from "../../harness/hyprland.js";
import { pointIn } from "../../harness/picture.js";
import { channels, type Scenario } from "../../harness/scenario.js";
import { button, clicked, red, sentinelColour } from "../../harness/widgets.js";
import { refused } from "../refusals.js";
import { type Probe, sh, withProbe } from "./helpers.js";

const near = (x: number, y: number) => ({ x: expect.closeTo(x + 0.5, -0.5), y: expect.closeTo(y + 0.5, -0.5) });

async function scrollsAndDrags(bench: Bench, probe: Probe) {
  const { scroll, drag } = bench.desktop;
  const at = (x: number, y: number) => pointIn(probe.box, x, y);
  expect(await scroll(at(40, 40), { dy: 1 })).toMatchObject({ route: "raw", via: channels[bench.lab.name] });
  await scroll(at(80, 40), { dy: -1, modifiers: "ctrl" });
  await scroll(at(120, 40), { dx: 1 });
  await scroll(at(160, 40), { dx: -2 });
  const events = await probe.expect(
    ...["scroll down", "+Control_L", "ctrl scroll up", "-Control_L", "scroll right", "scroll left", "scroll left"],
  );
  const notches = events.filter(({ event }) => event === "scroll");
  expect(notches).toMatchObject([40, 80, 120, 160, 160].map((x) => near(x, 40)));

  await drag(at(40, 100), at(52, 100));
  const short = await probe.expect("press 1", "release 1");
  expect([short[0], short.at(-1)]).toMatchObject([near(40, 100), near(52, 100)]);
  expect(short.some(({ x }) => x > 43 && x < 51)).toBe(true);
}

export const gestures: Scenario[] = [
  {
    name: "a notch straight after a move scrolls there in each direction, and a short drag has motion in between",
    desktops: ["sway", "gnome", "kde", "x11"],
    toolkits: ["gtk3"],
    async run(bench) {
      await withProbe(bench, (probe) => scrollsAndDrags(bench, probe));
      if (bench.lab.name === "x11") return;
      await withProbe(bench, (probe) => scrollsAndDrags(bench, probe), { env: { GDK_BACKEND: "x11" } });
    },
  },
  {
    name: "a press is at the right place in a window that has moved under the still pointer",
    desktops: ["sway", "gnome", "kde", "x11"],
    toolkits: ["gtk3"],
    run: (bench) =>
      withProbe(bench, async (probe) => {
        const point = pointIn(probe.box, 100, 100);
        await bench.desktop.move(point);
        await bench.lab.arrange("Probe", { x: 140, y: 150, width: 500, height: 400 });
        await bench.until("the move", async () => (await bench.see(["#00ffff"]))[0].x === probe.box.x - 60);
        await bench.desktop.click(point);
        const events = await probe.expect("press 1", "release 1");
        expect(events.find(({ event }) => event === "press")).toMatchObject(near(160, 100));
      }),
  },
  {
    name: "a click waits while the window beside it is slow to draw at a new size",
    desktops: ["sway"],
    toolkits: ["gtk3"],
    run: (bench) =>
      withProbe(
        bench,
        async () => {
          await bench.show([button("Go", red)], "tiled");
          const [box] = await bench.see([red]);
          await sh(bench, `swaymsg '[title="Probe"] floating disable'`);
          await bench.desktop.click(pointIn(box), { route: "raw" });
          await bench.see([red, sentinelColour]);
          expect(await bench.log()).toEqual([clicked("Go")]);
        },
        // With a tree, it would hold the click up by being slow to answer.
        { name: "slow", env: { NO_AT_BRIDGE: "1" } },
      ),
  },
  {
    name: "uinput scrolls and clicks the right way for a left-handed person with natural scrolling",
    desktops: ["hyprland"],
    toolkits: ["gtk3"],
    async run(bench) {
      const set = (on: boolean) =>
        tellHyprland(bench.lab, `eval hl.config({ input = { left_handed = ${on}, natural_scroll = ${on} } })`);
      await withProbe(bench, async (probe) => {
        await set(true);
        try {
          await bench.desktop.scroll(pointIn(probe.box), { dy: 1, dx: -1 });
          await bench.desktop.click(pointIn(probe.box), { route: "raw" });
          await probe.expect("scroll down", "scroll left", "press 1", "release 1");
        } finally {
          await set(false);
        }
      });
    },
  },
  {
    name: "where Hyprland warps back to the mouse before a press, a click goes by the virtual pointer",
    desktops: ["hyprland"],
    toolkits: ["gtk3"],
    async run(bench) {
      const set = (on: boolean) =>
        tellHyprland(bench.lab, `eval hl.config({ cursor = { warp_back_after_non_mouse_input = ${on} } })`);
      await withProbe(bench, async (probe) => {
        await set(true);
        try {
          const result = await bench.desktop.click(pointIn(probe.box, 60, 40), { route: "raw" });
          expect(result).toMatchObject({ via: "virtual-pointer" });
          expect(await probe.expect("press 1", "release 1")).toMatchObject([near(60, 40), near(60, 40)]);
        } finally {
          await set(false);
        }
      });
    },
  },
  {
    name: "keys and buttons are held, repeated, left down and released as asked",
    desktops: ["sway", "gnome", "kde", "x11"],
    toolkits: ["gtk3"],
    run: (bench) =>
      withProbe(bench, async (probe) => {
        const { key, down, up, move, click, type } = bench.desktop;
        const at = (x: number, y: number) => pointIn(probe.box, x, y);
        await key("A");
        await key("CONTROL+Page_down", { repeat: 2 });
        await key("ctrl++", { holdMs: 20 });
        const pageDown = ["+Control_L", "+Page_Down", "-Page_Down", "-Control_L"];
        const plus = ["+Control_L", "+Shift_L", "+plus", "-plus", "-Shift_L", "-Control_L"];
        await probe.expect("+a", "-a", ...pageDown, ...pageDown, ...plus);

        await key("shift", { down: true });
        await expect(type("x")).rejects.toMatchObject(refused("invalid_arguments"));
        await click(at(20, 20), { modifiers: "shift" });
        await key("shift", { up: true });
        await probe.expect("+Shift_L", "shift press 1", "shift release 1", "-Shift_L");

        await down(at(100, 100), { modifiers: "ctrl" });
        await expect(click(at(60, 60))).rejects.toMatchObject(refused("invalid_arguments"));
        await move(at(150, 100));
        await up(at(200, 120));
        const events = await probe.expect("+Control_L", "ctrl press 1", "ctrl release 1", "-Control_L");
        // On KDE a move is told twice, and the app may or may not merge the two.
        const distinct = events.filter((each, index) => !isDeepStrictEqual(each, events[index - 1]));
        expect(distinct.slice(1, -1)).toMatchObject([near(100, 100), near(150, 100), near(200, 120), near(200, 120)]);
        expect(await up()).toMatchObject({ warnings: [{ kind: "not_down" }] });

        const { exitCode } = await bench.cli(["drag", at(20, 300), at(300, 300), "--via", at(100, 200), at(200, 350)]);
        expect(exitCode).toBe(0);
        const path = await probe.expect("press 1", "release 1");
        expect(path).toContainEqual(expect.objectContaining(near(100, 200)));
        expect(path).toContainEqual(expect.objectContaining(near(200, 350)));
        await bench.cli(["scroll", "--dy", "-1"]);
        expect(await probe.expect("scroll up")).toMatchObject([near(300, 300)]);
      }),
  },
  {
    name: "no click goes by action while a key or button is down",
    desktops: ["sway"],
    toolkits: ["gtk4"],
    async run(bench) {
      const { key, down, up, click } = bench.desktop;
      await bench.show([button("Save", red)]);
      const box = await bench.expectBox('button "Save"', red);
      await key("ctrl", { down: true });
      expect(await click(pointIn(box))).toMatchObject({ route: "raw", reason: "modifiers" });
      await key("ctrl", { up: true });
      await down("5,5");
      await expect(click(pointIn(box))).rejects.toMatchObject(refused("invalid_arguments"));
      await up();
      expect(await bench.log()).toEqual([clicked("Save")]);
    },
  },
  {
    name: "a button comes up although `up` fails, and a departed caller's key although another's act is waiting",
    desktops: ["sway"],
    toolkits: ["gtk3"],
    run: (bench) =>
      withProbe(bench, async (probe) => {
        const other = await bench.lab.connect();
        await other.down(pointIn(probe.box));
        await expect(other.up({ cropWindow: "no such window" })).rejects.toMatchObject({ sent: "yes" });
        await probe.expect("press 1", "release 1");

        const patient = await bench.lab.connect();
        await other.key("shift", { down: true });
        const waiting = patient.click('button "Never"', { timeoutMs: 600_000 }).catch((error) => error);
        await patient.status();
        await other.disconnect();
        await probe.expect("+Shift_L", "-Shift_L");
        await patient.disconnect();
        expect(await waiting).toBeInstanceOf(Error);
      }),
  },
  {
    name: "what a caller holds comes up when it dies, and when the service does",
    desktops: ["sway", "gnome", "kde", "x11"],
    toolkits: ["gtk3"],
    run: (bench) =>
      withProbe(bench, async (probe) => {
        const caller = await bench.lab.start("truepoint", ["key", "shift", "--hold", "200s"]);
        await probe.expect("+Shift_L");
        await caller.signal("SIGKILL");
        await probe.expect("-Shift_L");

        const other = await bench.lab.connect();
        await other.down(pointIn(probe.box));
        await other.disconnect();
        await probe.expect("press 1", "release 1");

        await bench.desktop.down(pointIn(probe.box, 30, 30), { modifiers: "shift" });
        await probe.expect("+Shift_L", "shift press 1");
        await sh(bench, 'kill -9 "$1"', String((await bench.desktop.status()).pid));
        await bench.until(
          "the watchdog to end",
          async () => (await bench.lab.run("pgrep", ["-f", "release.js"])).exitCode === 1,
        );
        await bench.until("a new service", () => bench.desktop.status().catch(() => null));
        // A desktop that loses its only devices need not tell the app, so later clicks are the judges.
        await bench.desktop.click(pointIn(probe.box, 90, 90));
        await bench.until("a plain click", async () =>
          probe.events().some(({ event, x, modifiers }) => event === "press" && x > 80 && modifiers.length === 0),
        );
        expect(await bench.log()).toEqual([]);
      }),
  },
];
