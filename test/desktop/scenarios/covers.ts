import { expect } from "vitest";
import type { Widget } from "../../witness/spec.js";
import { pointIn } from "../harness/picture.js";
import { allToolkits, browsers, type Scenario } from "../harness/scenario.js";
import {
  blue,
  button,
  clicked,
  column,
  control,
  green,
  html,
  isUse,
  item,
  orange,
  purple,
  red,
  row,
} from "../harness/widgets.js";

export const covers: Scenario[] = [
  {
    name: "nothing fires behind a modal dialog",
    desktops: ["sway", "gnome", "kde"],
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
    name: "a click on a scroll bar that lies over a list scrolls, and leaves the row alone",
    desktops: ["x11"],
    toolkits: ["gtk3", "gtk4"],
    async run(bench) {
      const rows = Array.from({ length: 30 }, (_, at) => item(`Row ${at}`, { colour: at === 4 ? blue : green }));
      const child = control("list", "Rows", undefined, { rows, width: 300, height: 0 });
      await bench.show([row({ type: "scroll", width: 300, height: 200, child })]);
      const [fifth] = await bench.see([blue]);
      await bench.desktop.click(pointIn(fifth, fifth.width - 5, 5));
      await bench.until("the list to scroll", async () => (await bench.picture()).boxOf(blue)?.y !== fifth.y);
      expect((await bench.log()).filter(isUse)).toEqual([]);
    },
  },
  {
    name: "a switch in a page's dialog is not taken for the smaller link beneath it",
    desktops: ["sway"],
    toolkits: ["chromium"],
    async run(bench) {
      await bench.show([
        html(`<a href=# style="position:fixed;left:90px;top:100px">Beneath</a>
          <div role=dialog aria-label=Over style="position:fixed;left:20px;top:80px">
          <button role=switch aria-checked=false style="width:200px;height:60px;background:${green}">Switch it on</button></div>`),
      ]);
      const [face] = await bench.see([green]);
      await bench.element('dialog "Over"');
      expect((await bench.desktop.at(pointIn(face))).element).toMatchObject({ name: "Switch it on" });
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
    name: "a button that lies on a larger one is clicked by name",
    desktops: ["sway"],
    toolkits: ["gtk3", "gtk4", "qt", "chromium"],
    async run(bench) {
      const children: [Widget, Widget] = [button("Under", red, { width: 300, height: 80 }), button("Over", green)];
      await bench.show([{ type: "overlay", x: 60, y: 10, children }]);
      await bench.element('button "Over"');
      await bench.desktop.click('button "Over"');
      expect((await bench.log()).map(({ id }) => id)).toEqual(["Over"]);
    },
  },
  {
    name: "a popover that hangs out of a tab's panel is in view",
    desktops: ["sway"],
    toolkits: ["chromium", "firefox"],
    async run(bench) {
      const child: Widget = { type: "column", padding: 20, children: [button("Inside", green)] };
      const opener: Widget = { ...button("More", red), type: "popover", child };
      await bench.show([{ type: "tabs", id: "tabs", pages: [{ ...item("First"), child: opener }] }]);
      await bench.desktop.click(pointIn((await bench.see([red]))[0]));
      await bench.see([green]);
      expect(await bench.element('button "Inside"')).toMatchObject({ visibility: "visible" });
    },
  },
  {
    name: "a Qt check box on a button takes the click beside its text too",
    desktops: ["sway"],
    toolkits: ["qt"],
    async run(bench) {
      const children: [Widget, Widget] = [
        button("Under", red, { width: 300, height: 80 }),
        control("checkbox", "On", green, { width: 200 }),
      ];
      await bench.show([{ type: "overlay", x: 20, y: 20, children }]);
      const [over] = await bench.see([green]);
      await bench.element('checkbox "On"');
      expect(await bench.desktop.click(pointIn(over, 170))).toMatchObject({ route: "raw", reason: "unseen_overlap" });
      expect(await bench.log()).toEqual([]);
    },
  },
  {
    name: "a page that was shown before does not cover the one that shows now",
    desktops: ["sway"],
    toolkits: ["gtk4"],
    async run(bench) {
      const pages = [
        { ...item("First"), child: button("Front", green) },
        { ...item("Second"), child: button("Back", red) },
      ];
      await bench.show([{ type: "tabs", id: "Tabs", pages }]);
      await bench.see([green]);
      await bench.desktop.click('tab "Second"');
      await bench.expectBox('button "Back"', red);
      await bench.desktop.click('tab "First"');
      const front = await bench.expectBox('button "Front"', green);
      expect(await bench.desktop.click(pointIn(front))).toMatchObject({ route: "action", element: { name: "Front" } });
      expect((await bench.log()).at(-1)).toEqual(clicked("Front"));
    },
  },
  {
    name: "a page's open menu is over the controls that come after it",
    desktops: ["sway"],
    toolkits: browsers,
    async run(bench) {
      await bench.show([
        html(`<button popovertarget=menu>Open</button>
          <div id=menu popover role=menu style="position:absolute;inset:130px auto auto 150px;margin:0;padding:0">
            <button role=menuitem data-witness=Item style="width:100px;height:40px">Item</button></div>
          <input type=checkbox aria-label=Box style="position:absolute;top:140px;left:30px">
          <button style="position:absolute;top:120px;left:100px;width:400px;height:60px">Under</button>`),
      ]);
      await bench.desktop.click('button "Open"');
      await bench.desktop.click((await bench.element('menuitem "Item"')).ref);
      expect(await bench.log()).toEqual([clicked("Item")]);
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
          <div data-witness=Veil aria-hidden=true ${at(350, 100, 2, purple)}></div>
          <button data-witness=Labelled ${at(470, 150, 1, blue)}>Labelled</button>
          <label ${at(500, 140, 2, "none")}><input type=checkbox data-witness=Box>Box</label></div>`),
      ]);
      const [top, small, veiled, veil, labelled] = await bench.see([green, red, orange, purple, blue]);
      await bench.element('button "Top"');
      // Each covered point follows one on the same button, whose answer Chromium would give again.
      for (const point of [
        pointIn(small),
        pointIn(top, 180),
        pointIn(veiled),
        pointIn(veil, 20),
        pointIn(labelled, 120),
      ])
        await bench.desktop.click(point);
      expect(await bench.log()).toEqual(["Small", "Top", "Veiled", "Veil", "Box"].map(clicked));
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
];
