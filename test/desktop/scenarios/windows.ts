import { expect } from "vitest";
import { launchWitness } from "../../witness/launch.js";
import { pointIn } from "../harness/picture.js";
import { native, type Scenario } from "../harness/scenario.js";
import { blue, button, clicked, column, green, page, red } from "../harness/widgets.js";
import { refused } from "./refusals.js";

export const windows: Scenario[] = [
  {
    name: "the upper of two windows takes the click, and a covered button is reached by name alone",
    desktops: ["sway", "gnome", "kde", "x11"],
    toolkits: ["gtk4"],
    async run(bench) {
      await bench.show([button("Under", red)]);
      const box = await bench.expectBox('button "Under"', red);
      const root = button("Over", green, { width: 400, height: 200 });
      const other = await launchWitness(bench.lab, "qt", { title: "Other", width: 400, height: 200, root });
      try {
        await bench.lab.arrange("Other", { x: box.x - 15, y: box.y - 45 });
        await bench.expectBox('button "Over"', green);
        expect(await bench.desktop.click(pointIn(box))).toMatchObject({ element: { name: "Over" } });
        expect(await bench.element('button "Under"')).toMatchObject({ visibility: "covered", point: null });
        const raw = bench.desktop.click('button "Under"', { route: "raw" });
        await expect(raw).rejects.toMatchObject({ ...refused("obscured"), message: expect.stringContaining("Other") });
        expect(await bench.desktop.click('button "Under"', { background: true })).toMatchObject({ reason: "covered" });
        expect((await bench.desktop.windows()).windows[0]).toMatchObject({ title: "Other", focused: true });
        await bench.desktop.click('button "Under"');
        expect((await bench.desktop.windows()).windows[0]).toMatchObject({
          title: expect.stringMatching(/^Witness/),
          focused: true,
        });
        expect(await other.sync()).toEqual([clicked("Over")]);
      } finally {
        await other.stop();
      }
      expect(await bench.log()).toEqual([clicked("Under"), clicked("Under")]);
    },
  },
  {
    name: "of two windows with one pid, title and size, the one that was clicked",
    desktops: ["sway"],
    toolkits: native,
    async run(bench, toolkit) {
      await bench.dismiss();
      const twins = [button("Left", red), button("Right", green)].map((widget) => ({
        ...page([]),
        title: "Twin",
        root: column(widget),
      }));
      const witness = await launchWitness(bench.lab, toolkit, { windows: twins });
      try {
        const [left, right] = (await bench.see([red, green])).map((box) => pointIn(box));
        for (const point of [left, right, left]) await bench.desktop.click(point);
        await bench.until("three clicks", async () => witness.events.length >= 3);
        expect(await witness.sync()).toEqual(["Left", "Right", "Left"].map(clicked));
        expect((await bench.desktop.at(right)).element).toMatchObject({ name: "Right" });
      } finally {
        await witness.stop();
      }
    },
  },
  {
    name: "a window on another workspace with the same rectangle gets nothing",
    desktops: ["sway"],
    toolkits: ["gtk4"],
    async run(bench) {
      await bench.show([button("Away", red)], "tiled");
      const box = await bench.expectBox('button "Away"', red);
      await bench.lab.run("swaymsg", ["workspace", "2"]);
      const here = await launchWitness(bench.lab, "gtk4", page([button("Here", green)]));
      try {
        expect(await bench.expectBox('button "Here"', green)).toEqual(box);
        await bench.desktop.click(pointIn(box));
        await here.waitFor(({ id }) => id === "Here");
      } finally {
        await here.stop();
        await bench.lab.run("swaymsg", ["workspace", "1"]);
      }
      expect(await bench.log()).toEqual([]);
    },
  },
  {
    name: "a focused app without a tree may have a menu open, unless it is a plain terminal",
    desktops: ["sway"],
    toolkits: ["qt"],
    async run(bench) {
      await bench.show([button("Save", red)]);
      const point = pointIn(await bench.expectBox('button "Save"', red));
      for (const [app, reason] of [
        ["foot", "equivalent_action"],
        ["unknown", "unseen_popup"],
      ]) {
        const terminal = await bench.lab.start("foot", [`--app-id=${app}`, "--title=Terminal", "cat"]);
        try {
          await bench.lab.arrange("Terminal", { x: 900, y: 100, width: 400, height: 300 });
          expect(await bench.desktop.at(point)).toMatchObject({ reason });
          expect(await bench.desktop.at('button "Save"')).toMatchObject({ reason: "equivalent_action" });
        } finally {
          await terminal.stop();
        }
      }
    },
  },
  {
    name: "a launcher over a button takes the click",
    desktops: ["sway"],
    toolkits: ["gtk4"],
    async run(bench) {
      await bench.show([button("Under", red, { width: 1200, height: 700 })], "tiled");
      await bench.expectBox('button "Under"', red);
      const launcher = await bench.lab.start("fuzzel", ["--background=0000ffff"]);
      try {
        const [box] = await bench.see([blue]);
        expect(await bench.desktop.click(pointIn(box, 8))).toMatchObject({ route: "raw", reason: "shell_surface" });
      } finally {
        await launcher.stop();
      }
      expect(await bench.log()).toEqual([]);
    },
  },
];
