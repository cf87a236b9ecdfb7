import { expect } from "vitest";
import type { Bench } from "../harness/bench.js";
import { pointIn } from "../harness/picture.js";
import { everywhere, type Scenario } from "../harness/scenario.js";
import { blue, button, clicked, control, green, html, red, row } from "../harness/widgets.js";

export const refused = (kind: string) => ({ kind, sent: "no", fix: expect.stringMatching(/\w/) });

async function expectCliRefusal(bench: Bench, args: string[], kind: string, status: number, env = {}) {
  const { stdout, exitCode } = await bench.cli([...args, "--json"], env);
  expect(JSON.parse(stdout).error).toMatchObject(refused(kind));
  expect(exitCode).toBe(status);
}

export const refusals: Scenario[] = [
  {
    name: "a locked screen refuses every operation, and nothing is sent",
    desktops: everywhere,
    toolkits: ["gtk4"],
    async run(bench) {
      await bench.show([button("Save", red)]);
      const point = pointIn(await bench.expectBox('button "Save"', red));
      const { desktop, lab } = bench;
      await lab.lock();
      try {
        for (const route of ["auto", "action", "raw"] as const) {
          await expect(desktop.click(point, { route })).rejects.toMatchObject(refused("screen_locked"));
        }
        await expect(desktop.screenshot("/tmp/locked.png")).rejects.toMatchObject(refused("screen_locked"));
        await expect(desktop.find("button")).rejects.toMatchObject(refused("screen_locked"));
        expect(await desktop.status()).toMatchObject({ locked: true });
      } finally {
        await lab.unlock();
      }
      expect(await bench.log()).toEqual([]);
    },
  },
  {
    name: "a malformed or off-screen point and a missing desktop are refused, and nothing is sent",
    desktops: ["sway", "gnome", "kde", "x11"],
    toolkits: ["gtk4"],
    async run(bench) {
      await bench.show([button("Save", red)]);
      const point = pointIn(await bench.expectBox('button "Save"', red));
      await expectCliRefusal(bench, ["click", point.replace(",", ";")], "invalid_arguments", 2);
      await expectCliRefusal(bench, ["click", "1600,10"], "off_screen", 1);
      await expectCliRefusal(bench, ["click", "-1,10"], "off_screen", 1);
      const nowhere = { XDG_RUNTIME_DIR: "/tmp/none", WAYLAND_DISPLAY: null, DISPLAY: null, SWAYSOCK: null };
      await expectCliRefusal(bench, ["click", point], "no_desktop", 1, nowhere);
      expect(await bench.log()).toEqual([]);
    },
  },
  {
    name: "a route that was asked for never falls back",
    desktops: ["sway"],
    toolkits: ["gtk4", "chromium"],
    async run(bench) {
      await bench.show([
        row(control("canvas", "Canvas", blue), button("Off", green, { disabled: true }), button("On", red)),
      ]);
      const [canvas, off, on] = (await bench.see([blue, green, red])).map((box) => pointIn(box));
      await bench.element('button "On"');
      const attempts = [
        [canvas, { route: "action" }],
        [canvas, { background: true }],
        [off, { route: "action" }],
        [on, { route: "action", button: "right" }],
        [on, { background: true, count: 2 }],
      ] as const;
      for (const [point, options] of attempts) {
        await expect(bench.desktop.click(point, options)).rejects.toMatchObject(refused("action_not_supported"));
      }
      expect(await bench.log()).toEqual([]);
    },
  },
  {
    name: "a name that matches nothing, several controls or a disabled one touches nothing",
    desktops: ["sway"],
    toolkits: ["qt"],
    async run(bench) {
      await bench.show([row(button("Save all"), button("Save as"), button("Off", green, { disabled: true }))]);
      await bench.element('button "Off"');
      const click = (target: string) => expect(bench.desktop.click(target, { timeoutMs: 0 })).rejects;
      await click('button "Quit"').toMatchObject(refused("no_match"));
      await click('button "save"').toMatchObject({
        kind: "ambiguous_target",
        candidates: [{ name: "Save all" }, { name: "Save as" }],
      });
      await click('button "Off"').toMatchObject({ ...refused("timeout"), lastObserved: "It is disabled." });
      expect(await bench.log()).toEqual([]);
    },
  },
  {
    name: "a row is not clicked through its button, nor a point outside its scope",
    desktops: ["sway"],
    toolkits: ["chromium"],
    async run(bench) {
      const inner = `<button data-witness=Delete style="width:100px;height:40px;border:0;background:${red}">Delete</button>`;
      await bench.show([
        html(`<ul><li data-witness=Row aria-label=Invoice style="width:400px;text-align:center">${inner}</li></ul>`),
      ]);
      const point = pointIn(await bench.expectBox('button "Delete"', red));
      await expect(bench.desktop.click(point, { window: "none" })).rejects.toMatchObject(refused("no_match"));
      await bench.desktop.click('listitem "Invoice"');
      expect(await bench.log()).toEqual([clicked("Row")]);
    },
  },
  {
    name: "a view is stale once its window has moved, until the next screenshot",
    desktops: ["sway"],
    toolkits: ["qt"],
    async run(bench) {
      await bench.show([button("Save", red)]);
      const { windows } = await bench.desktop.windows();
      const [box] = await bench.see([red], { cropWindow: windows[0].id });
      await bench.show([button("Save", red)], { x: 200, y: 100, width: 700, height: 500 });
      await expect(bench.desktop.click(pointIn(box))).rejects.toMatchObject(refused("stale_view"));
      expect(await bench.log()).toEqual([]);
    },
  },
];
