import { expect, onTestFinished } from "vitest";
import { launchWitness } from "../../witness/launch.js";
import { type Bench, floating } from "../harness/bench.js";
import { edgeError, pointIn } from "../harness/picture.js";
import type { Scenario } from "../harness/scenario.js";
import { blue, button, changed, clicked, control, green, red, title } from "../harness/widgets.js";

/** The witness, and where an ordinary picture of its window has the red button and the canvas. */
async function shown(bench: Bench) {
  await bench.show([control("checkbox", "Tick"), button("Under", red), control("canvas", "Sheet", blue)]);
  const cropWindow = await bench.until("the witness", async () => {
    const { windows } = await bench.desktop.windows();
    return windows.find((each) => each.title.startsWith(title))?.id;
  });
  const [drawn, sheet] = await bench.see([red, blue], { cropWindow });
  return { drawn, sheet, view: { cropWindow, isolate: true } };
}

/** The same, under another app's green button. */
async function covered(bench: Bench) {
  const seen = await shown(bench);
  const size = { width: floating.width + 20, height: floating.height + 20 };
  const cover = await launchWitness(bench.lab, "gtk3", {
    title: "Cover",
    ...size,
    root: button("Over", green, { width: 600, height: 450 }),
  });
  onTestFinished(() => cover.stop());
  await bench.lab.arrange("Cover", { x: floating.x - 10, y: floating.y - 10, ...size });
  await bench.until("the cover", async () => (await bench.picture()).boxOf(red) === null);
  return { cover, ...seen };
}

async function personsState({ desktop }: Bench) {
  const { windows } = await desktop.windows({ scale: 1 });
  return [windows.map(({ id, focused, visible }) => [id, focused, visible]), await desktop.pointer({ scale: 1 })];
}

export const isolate: Scenario[] = [
  {
    name: "a covered window is pictured by itself, and a point in that picture never reaches the cover",
    desktops: ["gnome", "x11", "x11-composited"],
    toolkits: ["qt"],
    async run(bench) {
      const { desktop, witness } = bench;
      const { cover, drawn, sheet, view } = await covered(bench);
      const before = await personsState(bench);
      const first = await bench.picture(view);
      expect(edgeError(first.boxOf(red)!, drawn)).toBeLessThanOrEqual(2);
      expect(first.boxOf(green)).toBeNull();

      const background = { background: true };
      expect(await desktop.click(pointIn(drawn), background)).toMatchObject({
        route: "action",
        element: { name: "Under" },
      });
      await desktop.click((await bench.element("checkbox")).point!, background);
      await expect(desktop.click(pointIn(sheet), background)).rejects.toMatchObject({ sent: "no" });
      await bench.until("the tick in the picture", async () => !(await bench.picture(view)).data.equals(first.data));
      expect((await desktop.screenshot("/tmp/bench.png", view)).warnings).toMatchObject([{ kind: "may_be_stale" }]);
      expect(await personsState(bench)).toEqual(before);
      expect(await witness.sync()).toEqual([clicked("Under"), changed("Tick", true)]);

      expect(await desktop.click(pointIn(sheet))).toMatchObject({ route: "raw" });
      await witness.waitFor(({ event, id }) => event === "press" && id === "Sheet");
      expect(await cover.sync()).toEqual([]);
    },
  },
  {
    name: "a window on another workspace is pictured by itself, and worked in the background",
    desktops: ["gnome", "hyprland"],
    toolkits: ["gtk4", "chromium"],
    onHyprland: ["gtk4"],
    scale: 1.25,
    async run(bench) {
      const { desktop, witness } = bench;
      const { drawn, view } = await shown(bench);
      await desktop.act("move-to-workspace", `#${view.cropWindow}`, "2");
      const before = await personsState(bench);
      const first = await bench.picture(view);
      expect(edgeError(first.boxOf(red)!, drawn)).toBeLessThanOrEqual(2);
      expect(await desktop.click(pointIn(drawn), { background: true })).toMatchObject({
        route: "action",
        window: { visible: false },
      });
      await witness.waitFor(({ id }) => id === "Under");
      expect(await personsState(bench)).toEqual(before);
      await desktop.act("move-to-workspace", `#${view.cropWindow}`, "1");
    },
  },
  {
    name: "a frozen window's own picture has nothing of its cover, and a hidden one has none",
    desktops: ["x11"],
    toolkits: ["gtk3"],
    async run(bench) {
      const { view } = await covered(bench);
      onTestFinished(() => bench.dismiss());
      await bench.witness.app.signal("SIGSTOP");
      try {
        expect((await bench.picture(view)).boxOf(green)).toBeNull();
      } finally {
        await bench.witness.app.signal("SIGCONT");
      }
      await bench.desktop.act("minimize", `#${view.cropWindow}`);
      await expect(bench.picture(view)).rejects.toMatchObject({
        kind: "unsupported",
        message: expect.stringContaining("minimised"),
      });
    },
  },
  {
    name: "a covered window is pictured by itself from sway 1.12 on, and is worked in the background in any version",
    desktops: ["sway"],
    toolkits: ["qt"],
    async run(bench) {
      const { drawn, view } = await covered(bench);
      const [, minor] = /^1\.(\d+)/.exec((await bench.desktop.status()).desktop.version!)!;
      if (Number(minor) >= 12) expect(edgeError((await bench.picture(view)).boxOf(red)!, drawn)).toBeLessThanOrEqual(2);
      else await expect(bench.picture(view)).rejects.toMatchObject({ kind: "unsupported" });
      const { exitCode, stderr } = await bench.cli([
        "click",
        pointIn(drawn),
        "--crop-window",
        view.cropWindow,
        "--isolate",
        "--background",
      ]);
      expect(exitCode, stderr).toBe(0);
      await bench.witness.waitFor(({ id }) => id === "Under");
    },
  },
];
