import { expect } from "vitest";
import { pointIn } from "../harness/picture.js";
import { browsers, mainToolkits, native, type Scenario } from "../harness/scenario.js";
import { equivalences, lacks } from "./equivalences.js";
import { blue, button, changed, clicked, control, green, html, red } from "../harness/widgets.js";

export const actions: Scenario[] = [
  ...equivalences,
  ...lacks,
  {
    name: "the actions of Firefox's own buttons equal a raw click",
    desktops: ["sway"],
    toolkits: ["firefox"],
    proves: { firefox: ["button"] },
    async run(bench) {
      await bench.show([]);
      await bench.picture();
      const loads = () => bench.witness.app.lines.filter((line) => line.includes('"ready"')).length;
      const click = async (target: string, route: "raw" | "auto") => {
        const { point } = await bench.element(target);
        const result = await bench.desktop.click(`${point!.x},${point!.y}`, { route });
        expect(result.route, result.reason).toBe(route === "raw" ? "raw" : "action");
      };
      const tabs = (count: number) =>
        bench.until(`${count} tabs`, async () => (await bench.desktop.find("tab")).elements.length === count);
      // The hidden menu bar has a second one.
      await bench.element('button "Close"');
      for (const route of ["raw", "auto"] as const) {
        const before = loads();
        await click('button "Reload"', route);
        await bench.until("the page to load again", async () => loads() === before + 1);
        await bench.desktop.click('button "Open a new tab (Ctrl+T)"', { route: "raw" });
        await tabs(2);
        // The preview of a tab is a panel, like a menu, but takes no click.
        await bench.desktop.move('tab "Witness"');
        await bench.desktop.wait("tooltip");
        await click('tab "New Tab" button "Close tab"', route);
        await tabs(1);
      }
    },
  },
  {
    name: "the padding of Chromium's New Tab and Close buttons takes no click",
    desktops: ["sway"],
    toolkits: ["chromium"],
    async run(bench) {
      await bench.show([]);
      await bench.picture();
      const tabs = (count: number) =>
        bench.until(`${count} tabs`, async () => (await bench.desktop.find("tab")).elements.length === count);
      for (const [target, padding, count] of [
        ['button "New Tab"', [14, 38], 2],
        ['tab "New Tab" button "Close"', [2, 14], 1],
      ] as const) {
        const { bounds, placement } = await bench.until(`${target} to stand still`, async () => {
          const before = await bench.element(target);
          await bench.picture();
          const now = await bench.element(target);
          return now.bounds!.x === before.bounds!.x && now;
        });
        expect(placement).toBe("estimated");
        const missed = await bench.desktop.click(pointIn(bounds!, ...padding));
        expect(missed).toMatchObject({ route: "raw", reason: "near_edge" });
        expect(await bench.desktop.click(pointIn(bounds!))).toMatchObject({ route: "action" });
        await tabs(count);
      }
    },
  },
  {
    name: "a canvas and a slider see the position, and a text view keeps its text",
    desktops: ["sway"],
    toolkits: mainToolkits,
    async run(bench) {
      const slider = control("slider", "Slider", green, { width: 400, value: 90 });
      await bench.show([
        control("canvas", "Canvas", blue),
        slider,
        control("textview", "Notes", red, { text: "one line" }),
      ]);
      const [canvas, track, notes] = await bench.see([blue, green, red]);
      await bench.element('textbox "Notes"');
      expect(await bench.desktop.click(pointIn(canvas, 30, 30))).toMatchObject({ route: "raw" });
      const position = { route: "raw", reason: "position_matters" };
      expect(await bench.desktop.click(pointIn(track, track.width / 4))).toMatchObject(position);
      expect(await bench.desktop.click(pointIn(notes, 10, 10))).toMatchObject(position);
      const [press, ...slides] = await bench.log();
      expect(press).toMatchObject({ id: "Canvas", x: expect.closeTo(30.5, -0.5), y: expect.closeTo(30.5, -0.5) });
      expect(slides.at(-1)).toMatchObject({ id: "Slider", value: expect.toSatisfy((value) => value < 90) });
      expect(await bench.element('textbox "Notes"')).toMatchObject({ value: "one line" });
    },
  },
  {
    name: "a GTK 3 button that runs a dialog leaves the app answering",
    desktops: ["sway", "x11"],
    toolkits: ["gtk3"],
    async run(bench) {
      await bench.show([
        button("Open", red, { opens: { modal: true, root: button("Done", green, { closes: true }) } }),
      ]);
      const box = await bench.expectBox('button "Open"', red);
      expect(await bench.desktop.click(pointIn(box))).toMatchObject({ route: "raw", reason: "may_deadlock" });
      await bench.desktop.click(pointIn(await bench.expectBox('button "Done"', green)));
      await bench.witness.waitFor(({ event }) => event === "close");
      expect(await bench.log()).toContainEqual(clicked("Done"));
    },
  },
  {
    name: "a Qt check box takes no click beside its text",
    desktops: ["sway"],
    toolkits: ["qt"],
    async run(bench) {
      await bench.show([control("checkbox", "Wrap", red, { width: 300 })]);
      const [box] = await bench.see([red]);
      await bench.element('checkbox "Wrap"');
      expect(await bench.desktop.click(pointIn(box, 250))).toMatchObject({ route: "raw" });
      expect(await bench.desktop.click(pointIn(box, 10))).toMatchObject({ route: "action", via: "Press" });
      expect(await bench.log()).toEqual([changed("Wrap", true)]);
    },
  },
  {
    name: "a button in a disabled container is disabled",
    desktops: ["sway"],
    toolkits: native,
    async run(bench) {
      await bench.show([{ type: "row", disabled: true, children: [button("Save", red)] }]);
      const box = await bench.expectBox('button "Save"', red);
      expect(await bench.desktop.click(pointIn(box))).toMatchObject({ route: "raw", reason: "disabled" });
      expect(await bench.log()).toEqual([]);
    },
  },
  {
    name: "a web button that listens only for pointerdown gets it",
    desktops: ["sway"],
    toolkits: browsers,
    async run(bench) {
      const listener = `onpointerdown="witness({event:'click',id:'Down'})"`;
      await bench.show([
        html(`<div role=button ${listener} style="width:120px;height:40px;background:${red}">Down</div>`),
      ]);
      await bench.desktop.click(pointIn(await bench.expectBox('button "Down"', red)));
      expect(await bench.log()).toEqual([clicked("Down")]);
    },
  },
  {
    name: "a Copy button fills the clipboard",
    desktops: ["sway"],
    toolkits: ["chromium"],
    async run(bench) {
      const style = `width:120px;height:40px;border:0;background:${red}`;
      await bench.show([
        html(`<button onclick="navigator.clipboard.writeText('copied')" style="${style}">Copy</button>`),
      ]);
      const result = await bench.desktop.click(pointIn(await bench.expectBox('button "Copy"', red)));
      expect(result).toMatchObject({ route: "raw", reason: "needs_input_event" });
      await bench.until("the text", async () => (await bench.lab.run("wl-paste", ["-n"])).stdout === "copied");
    },
  },
  {
    name: "a click takes the focus from typed text",
    desktops: ["sway"],
    toolkits: ["gtk4", "qt"],
    async run(bench) {
      await bench.show([control("entry", "Name", blue), control("button", "Save", red)]);
      const point = pointIn((await bench.see([red]))[0]);
      await bench.desktop.type("Ada", { into: 'textbox "Name"' });
      expect(await bench.desktop.click(point, { background: true })).toMatchObject({
        route: "action",
        warnings: [{ kind: "focus_matters" }],
      });
      expect(await bench.desktop.click(point)).toMatchObject({ route: "raw", reason: "focus_matters" });
      await bench.desktop.wait('button "Save"[focused=true]');
      expect(await bench.desktop.click(point)).toMatchObject({ route: "action", warnings: [] });
      expect((await bench.log()).filter(({ event }) => event === "click")).toEqual(Array(3).fill(clicked("Save")));
    },
  },
  {
    name: "a button that is half scrolled out ends where a raw click leaves it",
    desktops: ["sway"],
    toolkits: ["gtk4", "qt", "chromium"],
    async run(bench, toolkit) {
      const children = [button("First"), button("Half", red), button("Last")];
      const reasons: Record<string, string> = { gtk4: "focus_matters", chromium: "near_edge" };
      const outcomes = [];
      for (const route of ["raw", "auto"] as const) {
        await bench.show([{ type: "scroll", width: 200, height: 72, child: { type: "column", children } }]);
        const [half] = await bench.see([red]);
        await bench.element('button "Half"');
        const result = await bench.desktop.click(pointIn(half), { route });
        if (route === "auto") expect(result.reason).toBe(reasons[toolkit] ?? "equivalent_action");
        await bench.witness.waitFor(({ id }) => id === "Half");
        const isWhole = async () => (await bench.see([red]))[0].height >= 39;
        if (toolkit === "gtk4") await bench.until("the button to scroll into view", isWhole);
        expect(await bench.log()).toEqual([clicked("Half")]);
        outcomes.push(await isWhole());
      }
      expect(outcomes[1]).toBe(outcomes[0]);
    },
  },
  {
    name: "an app in German gives the same result",
    desktops: ["sway"],
    toolkits: ["gtk3", "gtk4"],
    launch: { env: { LANG: "de_DE.UTF-8" } },
    async run(bench) {
      await bench.show([button("Speichern", red)]);
      const box = await bench.expectBox('button "Speichern"', red);
      expect(await bench.desktop.click(pointIn(box), { route: "action" })).toMatchObject({ via: "click" });
      expect(await bench.log()).toEqual([clicked("Speichern")]);
    },
  },
];
