import { expect } from "vitest";
import { sh } from "../harness/doctor.js";
import { example } from "../harness/examples.js";
import { pointIn } from "../harness/picture.js";
import type { Scenario } from "../harness/scenario.js";
import { blue, button, clicked, green, html, red } from "../harness/widgets.js";

const verified = { verify: true };
const unverified = { effect: "unverified", evidence: [], escalation: expect.stringContaining("nothing changed") };

export const verify: Scenario[] = [
  {
    name: "pixels confirm a click on a canvas, and not one on a dead spot that lights up beside a blinking caret",
    desktops: ["sway", "gnome", "x11"],
    toolkits: ["chromium"],
    async run(bench) {
      const paint = "const pen = getContext('2d'); pen.fillRect(this.dots = (this.dots ?? 0) + 30, 20, 20, 20)";
      // Neither takes the focus from the field, so its caret blinks throughout.
      await bench.show([
        html(`<style>#dead { width: 200px; height: 60px; background: ${green} } #dead:hover { background: ${blue} }</style>
          <input aria-label=Field><div onmousedown="return false">
          <canvas role=img aria-label=Board width=200 height=60 style="background: ${red}" onclick="${paint}"></canvas>
          <div id=dead data-witness=Dead></div></div>`),
      ]);
      const [board, dead] = await bench.see([red, green]);
      const { desktop } = bench;
      await desktop.click('textbox "Field"');
      expect(await desktop.click(pointIn(dead), verified)).toMatchObject(unverified);
      expect(await desktop.click(pointIn(board))).toMatchObject({ effect: "unverified" });
      const printed = await sh(bench.lab, example("input", "A verdict from pixels"));
      expect(printed).toMatch(/confirmed/);
      expect(printed).toContain(`${board.x + 60},${board.y + 20},${board.x + 80},${board.y + 40}`);
      expect(await bench.log()).toEqual([clicked("Dead")]);
    },
  },
  {
    name: "the agent cursor is no evidence",
    desktops: ["sway", "gnome", "x11"],
    toolkits: ["qt"],
    async run(bench) {
      await bench.show([button("Save", red)]);
      const point = pointIn(await bench.expectBox('button "Save"', red));
      expect(await bench.desktop.click(point, verified)).toMatchObject({ route: "action", ...unverified });
      expect(await bench.log()).toEqual([clicked("Save")]);
    },
  },
  {
    name: "pixels confirm what a terminal echoes, and not what it swallows under a blinking cursor",
    desktops: ["sway"],
    toolkits: ["gtk3"],
    async run(bench) {
      await bench.show([]);
      const { desktop, lab } = bench;
      const terminal = await lab.start("foot", [
        "-T",
        "Terminal",
        "-o",
        "cursor.blink=yes",
        "sh",
        "-c",
        "read line; stty -echo; touch /tmp/quiet; cat",
      ]);
      try {
        await lab.arrange("Terminal", { x: 200, y: 150, width: 500, height: 300 });
        expect(await desktop.type("hello\n", verified)).toMatchObject({
          effect: "confirmed",
          evidence: [{ kind: "pixels" }],
        });
        await bench.until("the echo to end", () => sh(lab, "ls /tmp/quiet"));
        expect(await desktop.type("hello", verified)).toMatchObject(unverified);
      } finally {
        await terminal.stop();
      }
    },
  },
];
