import { expect } from "vitest";
import { launchWitness } from "../../witness/launch.js";
import type { Widget } from "../../witness/spec.js";
import type { Bench } from "../harness/bench.js";
import { pointIn } from "../harness/picture.js";
import { allToolkits, browsers, native, type Scenario } from "../harness/scenario.js";
import {
  activated,
  blue,
  button,
  changed,
  clicked,
  column,
  control,
  green,
  html,
  item,
  orange,
  page,
  purple,
  red,
  row,
} from "../harness/widgets.js";
import { refused } from "./refusals.js";

const popupDesktops = ["sway", "gnome", "x11-composited"] as const;
const items = ["First", "Second", "Third"].map((id) => item(id));
const menuButton = control("menubutton", "Menu", blue, { items });

/** Finds a control in an open popup, and clicks the point that was given for it. */
async function clickInPopup(bench: Bench, target: string) {
  const { point } = await bench.until(`${target} to be placed exactly`, async () => {
    const { elements } = await bench.desktop.find(target);
    expect(elements, JSON.stringify(elements)).toMatchObject([
      { placement: "exact", point: { x: expect.any(Number) } },
    ]);
    return elements[0];
  });
  return bench.desktop.click(`${point!.x},${point!.y}`);
}

const isUse = ({ event }: { event: string }) => event !== "open" && event !== "close";

export const covers: Scenario[] = [
  {
    name: "a menu over a button: the item fires, never the button",
    desktops: [...popupDesktops, "hyprland"],
    toolkits: native,
    onHyprland: ["qt"],
    async run(bench) {
      await bench.show([{ type: "column", children: [menuButton, button("Under", red, { width: 300, height: 200 })] }]);
      const [opener] = await bench.see([blue]);
      await bench.element('button "Under"');
      expect(await bench.desktop.click(pointIn(opener))).toMatchObject({ route: "raw" });
      expect(await clickInPopup(bench, 'menuitem "Second"')).toMatchObject({ element: { name: "Second" } });
      await bench.witness.waitFor(({ event }) => event === "close");
      const log = await bench.log();
      expect(log.filter(isUse)).toEqual([activated("Second")]);
      expect(log.filter(({ event }) => event === "open")).toHaveLength(1);
    },
  },
  {
    name: "a context menu and a menu bar's menu are placed",
    desktops: popupDesktops,
    toolkits: native,
    async run(bench) {
      const bar = control("menubar", "Bar", undefined, {
        menus: [item("File", { items: [item("Quit"), item("Close")] })],
      });
      await bench.show([bar, control("canvas", "Canvas", blue, { width: 500, height: 200, contextMenu: items })]);
      const [canvas] = await bench.see([blue]);
      await bench.desktop.click(pointIn(canvas, 340, 120), { button: "right" });
      await clickInPopup(bench, 'menuitem "Third"');
      await bench.witness.waitFor(({ id }) => id === "Third");
      await bench.see([blue]);
      await bench.desktop.click('menuitem "File"');
      await clickInPopup(bench, 'menuitem "Quit"');
      await bench.witness.waitFor(({ id }) => id === "Quit");
      expect((await bench.log()).filter(({ event }) => event === "activate")).toEqual(["Third", "Quit"].map(activated));
    },
  },
  {
    name: "a popover's button is placed, and a click beside the popover only closes it",
    desktops: popupDesktops,
    toolkits: native,
    async run(bench) {
      const popover = control("popover", "Pop", blue, { child: button("Inner", green) });
      await bench.show([row(button("Beside", red), button("Gap"), popover)]);
      const [opener, beside] = await bench.see([blue, red]);
      await bench.desktop.click(pointIn(opener), { route: "raw" });
      await bench.desktop.click(pointIn(await bench.expectBox('button "Inner"', green)));
      await bench.witness.waitFor(({ id }) => id === "Inner");
      expect(await bench.desktop.click(pointIn(beside))).toMatchObject({ route: "raw", reason: "popup_open" });
      await bench.witness.waitFor(({ event }) => event === "close");
    },
  },
  {
    name: "a drop-down's row commits its value",
    desktops: popupDesktops,
    toolkits: ["gtk4", "qt"],
    async run(bench) {
      await bench.show([control("dropdown", "Fruit", blue, { options: ["Apple", "Pear", "Plum"] })]);
      await bench.desktop.click(pointIn((await bench.see([blue]))[0]));
      expect(await clickInPopup(bench, 'listitem "Plum"')).toMatchObject({ route: "raw" });
      expect(await bench.witness.waitFor(({ event }) => event === "change")).toEqual(changed("Fruit", "Plum"));
    },
  },
  {
    name: "another app's menu that overhangs its window takes the click",
    desktops: popupDesktops,
    toolkits: ["qt"],
    async run(bench) {
      await bench.show([button("Under", red, { width: 600, height: 400 })]);
      const spec = { title: "Other", width: 120, height: 40, root: menuButton };
      const other = await launchWitness(bench.lab, "gtk4", spec);
      try {
        await bench.lab.arrange("Other", { x: 200, y: 200 });
        await bench.desktop.click(pointIn((await bench.see([blue]))[0]));
        await clickInPopup(bench, 'menuitem "Third"');
        await other.waitFor(({ id }) => id === "Third");
      } finally {
        await other.stop();
      }
      expect(await bench.log()).toEqual([]);
    },
  },
  {
    name: "nothing fires behind a modal dialog",
    desktops: ["sway", "gnome"],
    toolkits: allToolkits,
    async run(bench) {
      const opens = { modal: true, root: column(button("Done", green, { closes: true, margin: 30 })) };
      await bench.show([row(button("Behind", red), button("Open", blue, { opens }))]);
      const behind = pointIn(await bench.expectBox('button "Behind"', red));
      const { ref } = await bench.element('button "Behind"');
      await bench.desktop.click(pointIn((await bench.see([blue]))[0]));
      await bench.expectBox('button "Done"', green);
      expect(await bench.desktop.click(behind)).toMatchObject({ route: "raw" });
      await expect(bench.desktop.click(behind, { route: "action" })).rejects.toMatchObject({ sent: "no" });
      await expect(bench.desktop.click(ref, { timeoutMs: 0 })).rejects.toMatchObject({ sent: "no" });
      await bench.desktop.click('button "Done"');
      await bench.witness.waitFor(({ event }) => event === "close");
      expect((await bench.log()).filter(isUse)).toEqual([clicked("Open"), clicked("Done")]);
    },
  },
  {
    name: "a modal dialog inside a page scopes the search, and blocks a ref",
    desktops: ["sway"],
    toolkits: ["chromium"],
    async run(bench) {
      await bench.show([
        html(`<button data-witness=Behind onclick="this.nextElementSibling.hidden = false">Behind</button>
          <div hidden role=dialog aria-modal=true aria-label=Sure style="position:fixed;inset:0;background:${green}">
          <button>Yes</button></div>`),
      ]);
      const { ref } = await bench.element('button "Behind"');
      await bench.desktop.click(ref);
      await bench.see([green]);
      await bench.element('button "Yes"');
      expect((await bench.desktop.find('button "Behind"')).elements).toEqual([]);
      await expect(bench.desktop.click(ref)).rejects.toMatchObject({ sent: "no" });
      expect(await bench.witness.sync()).toEqual([clicked("Behind")]);
    },
  },
  {
    name: "an overlay takes the click, even from a smaller button",
    desktops: ["sway"],
    toolkits: allToolkits,
    async run(bench) {
      const overlay = (over: Widget, under: string, colour: string): Widget => ({
        type: "overlay",
        x: 60,
        children: [{ type: "row", width: 300, height: 80, children: [button(under, colour)] }, over],
      });
      const large = { width: 200, height: 60 };
      await bench.show([
        overlay(button("Over", green, large), "Under", red),
        overlay(control("canvas", "Sheet", blue, large), "Below", orange),
      ]);
      const [over, sheet, under] = await bench.see([green, blue, red]);
      await bench.element('button "Over"');
      await bench.desktop.click(pointIn(over, 30, 20));
      await bench.desktop.click(pointIn(sheet, 30, 20));
      await bench.desktop.click(pointIn(under));
      expect((await bench.log()).map(({ id }) => id)).toEqual(["Over", "Sheet", "Under"]);
    },
  },
  {
    name: "a page's own stacking order decides",
    desktops: ["sway"],
    toolkits: browsers,
    async run(bench) {
      const at = (left: number, width: number, z: number, colour: string) =>
        `style="position:absolute;border:0;top:0;left:${left}px;width:${width}px;height:60px;z-index:${z};background:${colour}"`;
      await bench.show([
        html(`<div style="position:relative;height:60px;width:500px">
          <button data-witness=Top ${at(0, 200, 2, green)}>Top</button>
          <button data-witness=Small ${at(150, 100, 1, red)}>Small</button>
          <button data-witness=Veiled ${at(300, 100, 1, orange)}>Veiled</button>
          <div data-witness=Veil aria-hidden=true ${at(350, 100, 2, purple)}></div></div>`),
      ]);
      const [top, small, veiled, veil] = await bench.see([green, red, orange, purple]);
      await bench.element('button "Top"');
      // Each covered point follows one on the same button, whose answer Chromium would give again.
      for (const point of [pointIn(small), pointIn(top, 180), pointIn(veiled), pointIn(veil, 20)])
        await bench.desktop.click(point);
      expect(await bench.log()).toEqual(["Small", "Top", "Veiled", "Veil"].map(clicked));
    },
  },
  {
    name: "rows scrolled out of view and a hidden tab's page give way to what is visible",
    desktops: ["sway"],
    toolkits: allToolkits,
    async run(bench) {
      const rows = Array.from({ length: 8 }, (_, index) =>
        button(`Row ${index}`, undefined, { height: 30, width: 60 }),
      );
      const pages = [
        { ...item("Shown"), child: button("Front", green) },
        { ...item("Hidden"), child: button("Back", undefined, { width: 60, height: 30 }) },
      ];
      await bench.show([
        button("Above", red),
        { type: "scroll", height: 70, offset: 90, child: { type: "column", children: rows } },
        button("Beneath", blue),
        { type: "tabs", id: "Tabs", pages },
      ]);
      const boxes = await bench.see([red, blue, green]);
      await bench.element('button "Front"');
      for (const box of boxes) await bench.desktop.click(pointIn(box, 30));
      expect(await bench.log()).toEqual(["Above", "Beneath", "Front"].map(clicked));
      expect((await bench.desktop.find('button "Row 7"')).elements).toMatchObject([
        { visibility: "offscreen", point: null },
      ]);
    },
  },
  {
    name: "the upper of two windows takes the click, and a covered button is reached by name alone",
    desktops: ["sway", "gnome", "x11"],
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
        expect(await other.sync()).toEqual([clicked("Over")]);
      } finally {
        await other.stop();
      }
      expect(await bench.log()).toEqual([clicked("Under")]);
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
];
