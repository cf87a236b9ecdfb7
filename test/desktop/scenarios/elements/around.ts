import { expect } from "vitest";
import type { Diff, SnapshotResult } from "../../../../src/index.js";
import { launchWitness } from "../../../witness/launch.js";
import { edgeError, Picture, pointIn } from "../../harness/picture.js";
import type { Scenario } from "../../harness/scenario.js";
import { blue, button, changed, clicked, control, green, html, red, row } from "../../harness/widgets.js";
import { refused } from "../refusals.js";
import { flat } from "./reading.js";

export const around: Scenario[] = [
  {
    name: "controls under another window are worked in the background, and focus and pointer stay",
    desktops: ["x11"],
    toolkits: ["gtk3", "gtk4", "qt"],
    async run(bench) {
      await bench.show([row(button("Save", red), control("entry", "City"), control("slider", "Size"))]);
      await bench.expectBox('button "Save"', red);
      const { desktop, lab } = bench;
      const cover = await launchWitness(lab, "gtk3", {
        title: "Cover",
        width: 760,
        height: 400,
        root: button("Top", blue),
      });
      try {
        await lab.arrange("Cover", { x: 20, y: 20, width: 760, height: 400 });
        await desktop.click('button "Top"');
        const state = async () => [(await lab.run("xdotool", ["getactivewindow", "getmouselocation"])).stdout];
        const before = await state();
        expect(await bench.element('button "Save"')).toMatchObject({ visibility: "covered" });

        const background = { background: true };
        expect(await desktop.click('button "Save"', background)).toMatchObject({ route: "action" });
        await desktop.act("press", 'button "Save"', background);
        await desktop.act("set-value", 'textbox "City"', "Ulm", background);
        await desktop.act("set-value", 'slider "Size"', "40", background);
        await expect(desktop.act("blur", 'textbox "City"', background)).rejects.toMatchObject(
          refused("action_not_supported"),
        );
        expect(await state()).toEqual(before);
      } finally {
        await cover.stop();
      }
      await bench.see([red]);
      expect(await bench.log()).toEqual([
        clicked("Save"),
        clicked("Save"),
        changed("City", "Ulm"),
        changed("Size", 40),
      ]);
    },
  },
  {
    name: "a tooltip does not keep a named field from being clicked",
    desktops: ["gnome", "x11"],
    toolkits: ["chromium"],
    async run(bench) {
      await bench.show([
        html('<button title="Saves the file">Save</button><p><input aria-label=City data-witness=City>'),
      ]);
      const { desktop } = bench;
      await desktop.move('button "Save"');
      await bench.until("the tooltip", async () =>
        (await desktop.shell()).surfaces.some(({ kind }) => kind === "menu"),
      );
      await desktop.click('textbox "City"');
      expect(await bench.log()).toEqual([clicked("City")]);
    },
  },
  {
    name: "an act answers with a diff or a snapshot of what followed",
    desktops: ["sway"],
    toolkits: ["chromium"],
    async run(bench) {
      const save = "note.textContent = 'Saved'; undo.hidden = false; drop.remove(); agree.checked = true";
      await bench.show([
        html(`<button onclick="${save}">Save</button><button id=undo hidden>Undo</button><button id=drop>Discard</button>
          <input type=checkbox id=agree aria-label=Agree><p id=note>Draft</p>`),
      ]);
      const { desktop } = bench;
      await desktop.wait('button "Discard"');
      const diff = (await desktop.click('button "Save"', { then: "diff" })).then as Diff;
      expect(diff.removed).toContainEqual(expect.objectContaining({ name: "Discard" }));
      const later = [...diff.added, ...diff.changed.map(({ element }) => element)];
      expect(later.map(({ name }) => name)).toEqual(expect.arrayContaining(["Undo", "Agree", "Saved"]));
      expect(later.map(({ name }) => name)).not.toContain("Sentinel");

      const after = (await desktop.act("uncheck", 'checkbox "Agree"', { then: "snapshot" })).then as SnapshotResult;
      expect(flat(after.nodes).find(({ name }) => name === "Agree")?.states).toContain("unchecked");
      const { stdout } = await bench.cli(["act", "check", 'checkbox "Agree"', "--then", "diff"]);
      expect(stdout).toMatch(/^~ checkbox "Agree" @e\d+ \[.*\bchecked\]$/m);
    },
  },
  {
    name: "an annotated screenshot marks each control beside it, and its legend's points land",
    desktops: ["sway"],
    toolkits: ["qt"],
    async run(bench) {
      await bench.show([row(button("Save", red), button("Quit", green))]);
      const drawn = await bench.expectBox('button "Save"', red);
      const { desktop, lab } = bench;
      const { path, elements = [] } = await desktop.screenshot("/tmp/marked.png", { annotate: true });
      expect(elements.map(({ name }) => name)).toEqual(["Sentinel", "Save", "Quit"]);
      const [marked, plain] = [await Picture.of(await lab.readFile(path)), await bench.picture()];
      const rowOf = ({ data, width }: Picture, y: number) =>
        data.subarray((y * width + drawn!.x + 2) * 3, (y * width + drawn!.x + drawn!.width - 2) * 3);
      const differs = (y: number) => !rowOf(marked, y).equals(rowOf(plain, y));
      expect(Array.from({ length: drawn!.height - 4 }, (_, n) => drawn!.y + 2 + n).filter(differs)).toEqual([]);
      expect([differs(drawn!.y - 1), differs(drawn!.y - 7)]).toEqual([true, true]);
      expect(edgeError(elements[1].bounds!, drawn!)).toBeLessThanOrEqual(2);
      await desktop.click(`${elements[2].point!.x},${elements[2].point!.y}`);
      expect(await bench.log()).toEqual([clicked("Quit")]);
    },
  },
  {
    name: "a connection's guard holds for reading, verbs and windows",
    desktops: ["sway"],
    toolkits: ["qt"],
    async run(bench) {
      await bench.show([row(button("Save", red), control("entry", "City"))]);
      const point = pointIn((await bench.expectBox('button "Save"', red))!);
      const [{ app }] = (await bench.desktop.windows()).windows;
      const { ref, window } = await bench.element('button "Save"');
      const guarded = await bench.lab.connect({ allowApps: ["featherpad"] });
      const attempts = [
        () => guarded.snapshot(),
        () => guarded.snapshot(ref),
        () => guarded.read(point),
        () => guarded.extract("button"),
        () => guarded.wait(ref, { until: "gone" }),
        () => guarded.act("press", ref),
        () => guarded.act("close", `#${window}`),
        () => guarded.type("x", { into: "textbox" }),
        () => guarded.click("1500,900"),
        () => guarded.open("calculator"),
        () => guarded.close(app),
        () => guarded.workspace("2"),
      ];
      for (const attempt of attempts)
        await expect(attempt(), String(attempt)).rejects.toMatchObject(refused("permission_denied"));
      expect(await guarded.screenshot("/tmp/guarded.png", { annotate: true })).toMatchObject({ elements: [] });
      await guarded.disconnect();
      expect(await bench.log()).toEqual([]);
    },
  },
];
