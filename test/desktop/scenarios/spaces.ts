import { expect } from "vitest";
import type { Monitor } from "../../../scripts/lab/index.js";
import { launchWitness } from "../../witness/launch.js";
import type { Widget } from "../../witness/spec.js";
import { type Bench, floating } from "../harness/bench.js";
import { pointIn } from "../harness/picture.js";
import { browsers, containers, mainToolkits, type Scenario, wayland } from "../harness/scenario.js";
import { blue, button, clicked, control, green, page, red } from "../harness/widgets.js";
import { expectTrueButton, placed } from "./placement.js";
import { refused } from "./refusals.js";

const padded = (padding: number | [number, number], child: Widget, more = {}): Widget => ({
  type: "column",
  padding,
  children: [child],
  ...more,
});
const save = button("Save", red);

function showing(widget: Widget) {
  return async (bench: Bench) => {
    await bench.show([widget]);
    await expectTrueButton(bench);
  };
}

/** Puts the window on each monitor in turn, while the service runs. */
function onEachMonitor(monitors: (Monitor & { x: number; y: number })[], gap: string | null) {
  return async (bench: Bench) => {
    await bench.setMonitors(monitors);
    for (const { x, y } of monitors) {
      await bench.show([save], { x: x + 30, y: y + 50, width: 520, height: 400 });
      await expectTrueButton(bench);
    }
    if (gap) await expect(bench.desktop.click(gap)).rejects.toMatchObject(refused("off_screen"));
  };
}

const mixed = [
  { width: 1000, height: 750, scale: 1.25, x: 0, y: 0 },
  { width: 1200, height: 900, scale: 1.5, x: -700, y: -100, transform: 1 },
];
const turned = [3, 5, 7].map((transform, index) => ({
  width: 800,
  height: 600,
  scale: 1,
  x: 600 * index,
  y: 0,
  transform,
}));

export const spaces: Scenario[] = [
  {
    name: "GTK 4's drift in padded containers is repaired",
    desktops: ["sway", "gnome", "x11"],
    toolkits: ["gtk4"],
    run: showing(padded([11, 17], padded([20, 0], save, { height: 200 }), { border: 1 })),
  },
  {
    name: "a click repairs GTK 4's drift without a search before it",
    desktops: ["sway"],
    toolkits: ["gtk4"],
    scale: 1.25,
    async run(bench) {
      await bench.show([padded([30, 0], { type: "column", children: [save, button("Next", green)] }, { height: 300 })]);
      const [box] = await bench.see([red]);
      expect(await bench.desktop.click(pointIn(box, 60, 30))).toMatchObject({
        route: "action",
        element: { name: "Save", placement: "exact" },
      });
      expect(await bench.log()).toEqual([clicked("Save")]);
    },
  },
  {
    name: "a button that is placed goes by action, though the scrolled list around it is not",
    desktops: ["sway"],
    toolkits: ["gtk4"],
    async run(bench) {
      const list = { type: "scroll", width: 200, height: 100, child: { type: "column", children: [save] } } as Widget;
      await bench.show([padded([9, 13], list, { width: 560, height: 360 })]);
      const box = await bench.expectBox('button "Save"', red);
      expect(await bench.desktop.click(pointIn(box))).toMatchObject({ route: "action" });
      expect(await bench.log()).toEqual([clicked("Save")]);
    },
  },
  {
    name: "GTK 4's drift stays estimated where the screen does not show it",
    desktops: ["sway"],
    toolkits: ["gtk4"],
    async run(bench) {
      await bench.show([
        {
          type: "scroll",
          height: 60,
          child: { type: "column", children: [button("Gap", blue, { height: 300 }), padded(9, save)] },
        },
      ]);
      expect(await bench.element('button "Save"')).toMatchObject({ placement: "estimated", visibility: "offscreen" });
    },
  },
  { name: "Firefox's button, floating", desktops: containers, toolkits: ["firefox"], run: placed(floating) },
  {
    name: "Firefox's button, tiled at scale 1.25",
    desktops: ["sway", "gnome"],
    toolkits: ["firefox"],
    scale: 1.25,
    run: placed("tiled"),
  },
  {
    name: "an app window's button",
    desktops: ["sway", "gnome", "x11"],
    toolkits: ["chromium-app"],
    run: placed(floating),
  },
  {
    name: "an app window's button at scale 1.25",
    desktops: ["sway"],
    toolkits: ["chromium-app"],
    scale: 1.25,
    run: placed(floating),
  },
  {
    name: "a button in an iframe of another origin",
    desktops: ["sway"],
    toolkits: browsers,
    scale: 1.25,
    run: showing({ type: "iframe", width: 400, height: 200, border: 7, crossOrigin: true, child: padded(15, save) }),
  },
  {
    name: "a toggle in an iframe inside another is what is at its point",
    desktops: ["sway"],
    toolkits: ["chromium"],
    async run(bench) {
      const child = control("toggle", "Bold", red);
      const inner = { type: "iframe", width: 300, height: 150, crossOrigin: true, child } as const;
      await bench.show([{ type: "iframe", width: 400, height: 200, child: inner }]);
      const drawn = await bench.expectBox('button "Bold"', red);
      expect(await bench.desktop.at(pointIn(drawn))).toMatchObject({ element: { name: "Bold" } });
    },
  },
  {
    name: "a button under the browser's zoom",
    desktops: ["x11"],
    toolkits: browsers,
    async run(bench) {
      await bench.show([save]);
      const [before] = await bench.see([red]);
      await bench.lab.run("xdotool", ["key", "ctrl+plus", "ctrl+plus"]);
      try {
        await bench.until("the page to grow", async () => (await bench.see([red]))[0].width > before.width);
        await expectTrueButton(bench);
      } finally {
        await bench.dismiss();
      }
    },
  },
  {
    name: "under XWayland at scale 1.25",
    desktops: ["sway", "gnome", "kde"],
    toolkits: mainToolkits,
    scale: 1.25,
    launch: { xwayland: true },
    run: placed(floating),
  },
  {
    name: "under XWayland with GDK_SCALE=2 at scale 1.25",
    desktops: wayland,
    toolkits: ["gtk3", "gtk4"],
    onHyprland: ["gtk3"],
    scale: 1.25,
    launch: { xwayland: true, env: { GDK_SCALE: "2" } },
    run: placed("tiled"),
  },
  {
    name: "with GDK_SCALE=2",
    desktops: ["x11", "x11-composited"],
    toolkits: ["gtk3", "gtk4"],
    launch: { env: { GDK_SCALE: "2" } },
    run: placed({ x: 50, y: 40, width: 1400, height: 900 }, { headerBar: true }),
  },
  {
    name: "with larger text",
    desktops: ["gnome"],
    toolkits: ["qt", "chromium"],
    async run(bench, toolkit) {
      const scaleText = (factor: string) =>
        bench.lab.run("gsettings", ["set", "org.gnome.desktop.interface", "text-scaling-factor", factor]);
      await bench.dismiss();
      await scaleText("1.25");
      try {
        await bench.use(toolkit);
        await placed(floating)(bench);
      } finally {
        await bench.dismiss();
        await scaleText("1");
      }
    },
  },
  {
    name: "on monitors of mixed scale, turned, at a negative place and apart",
    desktops: ["sway"],
    toolkits: ["gtk4", "chromium"],
    run: onEachMonitor(mixed, "650,300"),
  },
  {
    name: "on monitors with transforms 3, 5 and 7",
    desktops: ["sway"],
    toolkits: ["qt"],
    run: onEachMonitor(turned, null),
  },
  {
    name: "a point read off a shrunken 4K picture at scale 1.5",
    desktops: ["sway"],
    toolkits: ["gtk3"],
    launch: { xwayland: true },
    async run(bench) {
      await bench.setMonitors([{ width: 3840, height: 2160, scale: 1.5 }]);
      await bench.show([button("Save", red, { width: 240, height: 80 })], { x: 1700, y: 900, width: 700, height: 480 });
      await expectTrueButton(bench, { fit: "1280x800" });
    },
  },
  {
    name: "Chromium without its flag is clicked raw, and find says how to switch it on",
    desktops: ["sway"],
    toolkits: ["chromium"],
    launch: { forceAccessibility: false },
    async run(bench) {
      await bench.show([save]);
      expect(await bench.desktop.click(pointIn((await bench.see([red]))[0]))).toMatchObject({ route: "raw" });
      expect(await bench.log()).toEqual([clicked("Save")]);
      const fix = expect.stringContaining("--force-renderer-accessibility");
      await expect(bench.desktop.find('button "Save"')).rejects.toMatchObject({
        kind: "accessibility_not_enabled",
        fix,
      });
    },
  },
  {
    name: "a control that appears late, or 30 levels deep, is found",
    desktops: ["sway"],
    toolkits: ["qt"],
    async run(bench) {
      await bench.dismiss();
      const deep = Array.from({ length: 30 }).reduce<Widget>((child) => ({ type: "column", children: [child] }), save);
      const waiting = bench.desktop.click('button "Save"', { timeoutMs: bench.lab.patienceMs });
      const late = await launchWitness(bench.lab, "qt", page([deep]));
      try {
        await waiting;
        expect(await late.waitFor(() => true)).toEqual(clicked("Save"));
      } finally {
        await late.stop();
      }
    },
  },
];
