import sharp from "sharp";
import { expect } from "vitest";
import { inside } from "../../../../scripts/lab/index.js";
import { Picture, pointIn } from "../../harness/picture.js";
import type { Scenario } from "../../harness/scenario.js";
import { blue, button, clicked, control, green, html, red } from "../../harness/widgets.js";
import { refused } from "../refusals.js";
import { sh, withProbe } from "./helpers.js";

/** Each prints how many milliseconds the desktop has been idle. */
const idleTimes = {
  gnome: `gdbus call -e -d org.gnome.Mutter.IdleMonitor -o /org/gnome/Mutter/IdleMonitor/Core -m org.gnome.Mutter.IdleMonitor.GetIdletime | cut -d' ' -f2`,
  x11: `cd ${inside.checkout}; node -e 'require("x11").createClient((_, { client, screen }) => client.require("screen-saver", (_, saver) =>
    saver.QueryInfo(screen[0].root, (_, { idle }) => (console.log(String(idle)), process.exit()))))'`,
};

export const charge: Scenario[] = [
  {
    name: "pause cancels work and releases input, and acts fail until resume",
    desktops: ["sway"],
    toolkits: ["gtk3"],
    run: (bench) =>
      withProbe(bench, async (probe) => {
        expect(await bench.cli(["down", pointIn(probe.box)])).toMatchObject({ stderr: "" });
        const holding = bench.desktop.key("shift", { holdMs: 200_000 }).catch((error) => error);
        const queued = bench.desktop.key("a").catch((error) => error);
        await probe.expect("press 1", "+Shift_L");
        try {
          expect(await bench.cli(["pause"])).toMatchObject({ exitCode: 0 });
          await probe.expect("-Shift_L", "release 1");
          expect(await holding).toMatchObject({ kind: "paused" });
          expect(await queued).toMatchObject(refused("paused"));
          await expect(bench.desktop.click(pointIn(probe.box))).rejects.toMatchObject(refused("paused"));
          expect(await bench.desktop.status()).toMatchObject({ paused: true });
        } finally {
          await bench.cli(["resume"]);
        }
        await bench.desktop.key("b");
        await probe.expect("+b", "-b");
      }),
  },
  {
    name: "a connection that is read-only, unapproved or barred from an app sends nothing",
    desktops: ["sway"],
    toolkits: ["gtk3"],
    async run(bench) {
      const expectBarred = async (options: object, point: string) => {
        const { click, scroll, drag, key, type, disconnect } = await bench.lab.connect(options);
        for (const act of [
          () => click(point),
          () => scroll(point, { dy: 1 }),
          () => drag(point, point),
          () => key("a"),
          () => type("a"),
        ]) {
          await expect(act()).rejects.toMatchObject(refused("permission_denied"));
        }
        await disconnect();
      };
      await withProbe(bench, async (probe) => {
        const point = pointIn(probe.box);
        for (const guard of [{ readOnly: true }, { denyApps: ["Probe"] }, { allowApps: ["calculator"] }]) {
          await expectBarred(guard, point);
        }
        const script = `const { connect } = await import("${inside.checkout}/dist/index.js");
          const asked = [];
          const desktop = await connect({ allowApps: ["probe"], approve: (ask) => (asked.push(ask.operation), ask.arguments.chord === "y") });
          await desktop.windows();
          const calls = [desktop.key("n"), desktop.screenshot("/tmp/no.png"), desktop.zoom("0,0,9,9", "/tmp/no.png"), desktop.key("y")];
          console.log(JSON.stringify([asked, await Promise.all(calls.map((call) => call.then(() => "done", ({ kind }) => kind)))]));`;
        expect(JSON.parse(await sh(bench, 'node --input-type=module -e "$1"', script))).toEqual([
          ["key", "screenshot", "zoom", "key"],
          [...Array(3).fill("permission_denied"), "done"],
        ]);
        await probe.expect("+y", "-y");
      });
      const asPrompt = async (probe) => {
        await expectBarred({}, pointIn(probe.box));
        await (await bench.lab.connect({ allowPasswordPrompts: true })).key("y");
        await probe.expect("+y", "-y");
      };
      await withProbe(bench, asPrompt, { name: "polkit-gnome-authentication-agent-1" });
    },
  },
  {
    name: "the shell's own password prompt refuses every act",
    desktops: ["gnome"],
    toolkits: ["gtk3"],
    async run(bench) {
      await bench.show([]);
      const call = (method: string) =>
        `gdbus call -t 600 -e -d org.gtk.MountOperationHandler -o /org/gtk/MountOperationHandler -m org.Gtk.MountOperationHandler.${method}`;
      await bench.lab.start("sh", ["-c", `${call("AskPassword")} disk "Unlock the disk" "" "" "" 1`]);
      const refusal = () =>
        bench.desktop.move("5,500").then(
          () => null,
          (error) => error,
        );
      try {
        expect(await bench.until("the prompt", refusal)).toMatchObject(refused("permission_denied"));
        await expect(bench.desktop.type("guess")).rejects.toMatchObject(refused("permission_denied"));
      } finally {
        await sh(bench, call("Close"));
        await bench.until("the prompt to close", async () => !(await refusal()));
      }
    },
  },
  {
    name: "an action counts as activity, and the desktop goes idle again after the last",
    desktops: ["sway", "gnome", "kde", "x11"],
    toolkits: ["qt"],
    async run(bench) {
      await bench.show([button("Save", red)]);
      const point = pointIn(await bench.expectBox('button "Save"', red));
      const act = async () => expect(await bench.desktop.click(point)).toMatchObject({ route: "action" });
      if (bench.lab.name === "sway" || bench.lab.name === "kde") {
        const daemon = await bench.lab.start("swayidle", ["timeout", "2", "echo idle", "resume", "echo active"]);
        await daemon.waitForLine((line) => line === "idle");
        await act();
        await bench.until("activity, and then rest", async () => daemon.lines.join(" ") === "idle active idle");
        await daemon.stop();
      } else {
        const idleMs = async () => Number.parseInt(await sh(bench, idleTimes[bench.lab.name]));
        await bench.until("rest", async () => (await idleMs()) > 1500);
        const began = performance.now();
        await act();
        await bench.until("activity", async () => (await idleMs()) <= performance.now() - began);
      }
      expect(await bench.log()).toEqual([clicked("Save")]);
    },
  },
  {
    name: "a screenshot after an act shows its effect, and the wait for a restless screen is bounded",
    desktops: ["sway"],
    toolkits: ["chromium"],
    async run(bench) {
      const paint = (colour: string) => `this.style.background = '${colour}'`;
      const style = "width:120px;height:60px;border:0;background:";
      const restless = `let hue = 0; setInterval(() => this.style.background = 'hsl(' + (hue += 7) + ' 100% 50%)', 16)`;
      await bench.show([
        html(`<button style="${style}${red}" onclick="${paint(green)}">Turn</button>`),
        html(`<button style="${style}${blue}" onclick="${restless}">Spin</button>`),
      ]);
      const [turn, spin] = await bench.see([red, blue]);
      const { stdout } = await bench.cli([
        "click",
        pointIn(turn),
        "--then",
        "screenshot",
        "--then-path",
        "/tmp/after.png",
        "--json",
      ]);
      expect(JSON.parse(stdout)).toMatchObject({ then: { path: "/tmp/after.png", width: 1600 } });
      const after = await bench.desktop.move(pointIn(turn), { then: "screenshot" });
      expect(after.warnings).toEqual([]);
      expect((await Picture.of(Buffer.from(after.then.base64, "base64"))).boxOf(green)).toEqual(turn);

      await bench.desktop.click(pointIn(spin));
      await bench.until("the colours to turn", async () => (await bench.picture()).boxOf(blue) === null);
      expect(await bench.desktop.move(pointIn(spin), { then: "screenshot" })).toMatchObject({
        then: { width: 1600 },
        warnings: [{ kind: "not_settled" }],
      });
    },
  },
  {
    name: "a zoom is cut from native pixels, and leaves the view as it was",
    desktops: ["sway"],
    toolkits: ["gtk3"],
    scale: 1.25,
    async run(bench) {
      await bench.show([control("canvas", "Canvas", blue, { width: 200, height: 120 })]);
      const [box] = await bench.see([blue], { fit: "640x400" });
      const region = [box.x - 10, box.y - 10, box.x + box.width + 10, box.y + box.height + 10].join();
      const { path, width } = await bench.desktop.zoom(region, "/tmp/zoom.png");
      const file = await bench.lab.readFile(path);
      expect(await sharp(file).metadata()).toMatchObject({ width });
      expect((await Picture.of(file)).boxOf(blue)).toMatchObject({
        width: expect.closeTo(250, -0.8),
        height: expect.closeTo(150, -0.8),
      });
      expect(await bench.desktop.at(pointIn(box))).toMatchObject({ element: { name: "Canvas" } });
      await expect(bench.desktop.zoom("0,0,700,10", "/tmp/zoom.png")).rejects.toMatchObject({ kind: "off_screen" });
    },
  },
];
