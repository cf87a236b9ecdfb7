import { expect } from "vitest";
import { pointIn } from "../harness/picture.js";
import { channels, containers, everywhere, mainToolkits, type Scenario } from "../harness/scenario.js";
import { blue, button, changed, clicked, control, green, red, row } from "../harness/widgets.js";

export const clicks: Scenario[] = [
  {
    name: "auto chooses the action, and four quick clicks arrive in order",
    desktops: everywhere,
    toolkits: mainToolkits,
    onHyprland: ["gtk4"],
    async run(bench, toolkit) {
      await bench.show([row(button("One", red), button("Two", green))]);
      const one = pointIn(await bench.expectBox('button "One"', red));
      const two = pointIn(await bench.expectBox('button "Two"', green));
      const auto =
        toolkit === "gtk3"
          ? { route: "raw", reason: "may_deadlock" }
          : { route: "action", reason: "equivalent_action" };
      expect(await bench.desktop.click(one)).toMatchObject({ ...auto, warnings: [] });
      expect(await bench.log()).toEqual([clicked("One")]);

      const results = await Promise.all([
        bench.desktop.click(one, { route: "action" }),
        bench.desktop.click(one, { route: "action" }),
        bench.desktop.click(two, { route: "raw" }),
        bench.desktop.click(one, { route: "action" }),
      ]);
      expect(results.map(({ route }) => route)).toEqual(["action", "action", "raw", "action"]);
      expect(await bench.log()).toEqual(["One", "One", "Two", "One"].map(clicked));
    },
  },
  {
    name: "a raw click names its channel and lands on the pixel at scale 1.25",
    desktops: ["sway", "gnome", "kde", "hyprland"],
    toolkits: ["gtk3"],
    scale: 1.25,
    async run(bench) {
      await bench.show([control("canvas", "Canvas", blue, { width: 300, height: 200 })]);
      const [box] = await bench.see([blue]);
      const result = await bench.desktop.click(pointIn(box, 30, 30), { modifiers: ["shift"] });
      expect(result).toMatchObject({ route: "raw", via: channels[bench.lab.name] });
      const [press, ...rest] = await bench.log();
      expect(rest).toEqual([]);
      expect(press).toMatchObject({
        event: "press",
        modifiers: ["shift"],
        x: expect.closeTo(30.5, -0.5),
        y: expect.closeTo(30.5, -0.5),
      });
    },
  },
  {
    name: "buttons, counts and modifiers arrive, and two single clicks stay single",
    desktops: containers,
    toolkits: ["gtk4", "qt"],
    async run(bench) {
      await bench.show([control("canvas", "Canvas", blue, { width: 400, height: 100 })]);
      const [box] = await bench.see([blue]);
      const { click } = bench.desktop;
      await click(pointIn(box, 20), { button: "right" });
      await click(pointIn(box, 60), { button: "middle" });
      await click(pointIn(box, 100), { count: 2 });
      await click(pointIn(box, 140), { modifiers: ["shift", "ctrl"] });
      await Promise.all([click(pointIn(box, 180)), click(pointIn(box, 180))]);
      const presses = [
        { button: 3, count: 1 },
        { button: 2, count: 1 },
        { button: 1, count: 1 },
        { button: 1, count: 2 },
        { count: 1, modifiers: ["shift", "ctrl"] },
        { count: 1, modifiers: [] },
        { count: 1, modifiers: [] },
      ];
      expect(await bench.log()).toMatchObject(presses);
    },
  },
  {
    name: "an action leaves the pointer alone, and a click without a target follows the last act",
    desktops: containers,
    toolkits: ["qt"],
    async run(bench) {
      await bench.show([row(button("One", red), button("Two", green))]);
      const [one, two] = await bench.see([red, green]);
      await bench.element('button "One"');
      const position = async () =>
        Object.values(await bench.desktop.pointer())
          .slice(0, 2)
          .join();
      expect(await bench.desktop.move(pointIn(two))).toMatchObject({ route: "raw", element: { name: "Two" } });
      expect(await position()).toBe(pointIn(two));
      await bench.desktop.click();
      await bench.desktop.click(pointIn(one));
      expect(await position()).toBe(pointIn(two));
      await bench.desktop.click({ route: "raw" });
      expect(await bench.log()).toEqual(["Two", "One", "One"].map(clicked));
    },
  },
  {
    name: "only a change confirms a click",
    desktops: ["sway"],
    toolkits: ["gtk4", "qt"],
    async run(bench) {
      await bench.show([row(button("Plain", red), control("toggle", "Toggle", green))]);
      await bench.element('button "Plain"');
      // The first click may move the focus, which counts.
      await bench.desktop.click('button "Plain"');
      const plain = await bench.desktop.click('button "Plain"');
      expect(plain).toMatchObject({
        effect: "unverified",
        evidence: [],
        escalation: expect.stringContaining("screenshot"),
      });
      const toggle = await bench.desktop.click('button "Toggle"');
      expect(toggle).toMatchObject({
        effect: "confirmed",
        evidence: expect.arrayContaining([{ kind: "state", detail: "it is now checked" }]),
      });
      expect(await bench.log()).toEqual([clicked("Plain"), clicked("Plain"), changed("Toggle", true)]);
    },
  },
  {
    name: "a ref names its control until that has gone",
    desktops: ["sway"],
    toolkits: mainToolkits,
    async run(bench) {
      await bench.show([button("Save", red)]);
      const box = await bench.expectBox('button "Save"', red);
      const { ref } = await bench.element('button "Save"');
      expect((await bench.desktop.at(pointIn(box))).element).toMatchObject({ ref, actions: expect.any(Array) });
      await bench.desktop.click(ref);
      expect(await bench.log()).toEqual([clicked("Save")]);

      await bench.show([button("Other", red)]);
      await bench.element('button "Other"');
      await expect(bench.desktop.click(ref)).rejects.toMatchObject({ kind: "stale_ref", sent: "no" });
      expect(await bench.log()).toEqual([]);
    },
  },
];
