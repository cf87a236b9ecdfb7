import { expect } from "vitest";
import { launchWitness } from "../../witness/launch.js";
import type { Bench } from "../harness/bench.js";
import { sh } from "../harness/doctor.js";
import { example } from "../harness/examples.js";
import { allToolkits, type Scenario } from "../harness/scenario.js";
import { blue, button, changed, control, html, red, row } from "../harness/widgets.js";
import { refused } from "./refusals.js";

const inWords = ({ kind, detail, element, window }) =>
  [kind, detail, element ? element.name : window?.title].filter(Boolean).join(" ");

/** Gives a function that waits for events, each in a few words, and returns all that have come. */
async function listen(bench: Bench, options = {}) {
  const { handle } = await bench.desktop.events_start(options);
  const heard = [];
  const hear = (...wanted: string[]) =>
    bench.until(wanted.join(", "), async () => {
      heard.push(...(await bench.desktop.events_poll(handle, { waitMs: 200 })).events);
      expect(heard.map(inWords), heard.map(inWords).join(", ")).toEqual(expect.arrayContaining(wanted));
      return heard;
    });
  return { handle, hear, stop: () => bench.desktop.events_stop(handle) };
}

export const events: Scenario[] = [
  {
    name: "events tell of focus, state, value and text, and of nothing that is typed into a password",
    desktops: ["sway"],
    toolkits: allToolkits,
    async run(bench) {
      await bench.show([
        row(control("checkbox", "Wrap"), control("slider", "Size", blue)),
        row(control("entry", "Secret", undefined, { password: true }), control("entry", "City")),
      ]);
      await bench.see([blue]);
      const { desktop } = bench;
      await desktop.wait('textbox "City"');
      const { hear, stop } = await listen(bench);
      await desktop.act("check", 'checkbox "Wrap"');
      await desktop.act("set-value", 'slider "Size"', "40");
      await desktop.click('textbox "Secret"');
      await desktop.type("hunter2");
      await desktop.click('textbox "City"');
      await desktop.type("Ulm");
      const heard = await hear("state checked Wrap", "value Size", "focus Secret", "focus City", "text City");
      await stop();
      expect(heard.find(({ kind }) => kind === "value").element.value).toBe(40);
      expect(heard.filter(({ element }) => element?.name === "Secret").map(inWords)).not.toContain("text Secret");
      expect(JSON.stringify(heard)).not.toMatch(/hunter|[•●]/);
      expect(await bench.log()).toContainEqual(changed("Secret", "hunter2"));
    },
  },
  {
    name: "the documented commands poll, the stream prints lines, and a handle ends or expires",
    desktops: ["sway"],
    toolkits: ["qt"],
    async run(bench) {
      await bench.show([control("checkbox", "Wrap lines", red)]);
      await bench.see([red]);
      const { desktop, lab } = bench;
      const stream = await lab.start("truepoint", ["events", "--kinds", "state", "--json"]);
      await bench.until("the stream to start", async () => stream.stderr.includes("Listening"));
      expect(await sh(lab, example("events", "Events"))).toMatch(/^state checked: checkbox "Wrap lines"/m);
      expect(inWords(JSON.parse(await stream.waitForLine(() => true)))).toBe("state checked Wrap lines");
      await stream.signal("SIGINT");
      expect(await stream.waitForExit()).toBe(0);

      const { handle, stop } = await listen(bench);
      await stop();
      await expect(desktop.events_poll(handle)).rejects.toMatchObject(refused("subscription_not_found"));
      const brief = await desktop.events_start({ expireMs: 1 });
      await bench.until("the expiry", async () => {
        await expect(desktop.events_poll(brief.handle)).rejects.toMatchObject(refused("subscription_expired"));
        return true;
      });
    },
  },
  {
    name: "a window that opens and closes is told of, but not outside the scope",
    desktops: ["sway", "gnome", "kde", "x11"],
    toolkits: ["gtk3"],
    async run(bench) {
      await bench.show([]);
      const all = await listen(bench, { kinds: ["window"] });
      const own = await listen(bench, { kinds: ["window"], pid: bench.witness.pid });
      const other = await launchWitness(bench.lab, "gtk3", {
        title: "Other",
        width: 200,
        height: 99,
        root: button("A"),
      });
      await all.hear("window opened Other", "window focused Other").finally(() => other.stop());
      await all.hear("window closed Other");
      expect((await own.hear()).map(inWords).join()).not.toContain("Other");
      await Promise.all([all.stop(), own.stop()]);
    },
  },
  {
    name: "a flood is dropped and counted, and hides no other app's event",
    desktops: ["sway"],
    toolkits: ["chromium"],
    async run(bench) {
      const flood =
        "boxes.querySelectorAll('input').forEach((box) => box.checked = true); this.after(document.createElement('hr'), 'Flooded')";
      const boxes = "<input type=checkbox style='width:4px;height:4px;margin:0'>".repeat(1200);
      await bench.show([
        html(
          `<div role=group aria-label=Top><button onclick="${flood}">Flood</button></div><div id=boxes>${boxes}</div>`,
        ),
      ]);
      const { desktop, lab } = bench;
      await desktop.wait('button "Flood"');
      const root = control("checkbox", "Quiet");
      const other = await launchWitness(lab, "qt", { title: "Other", width: 200, height: 99, root });
      try {
        await lab.arrange("Other", { x: 900, y: 100 });
        await desktop.wait('checkbox "Quiet"');
        const children = await listen(bench, { kinds: ["children"] });
        const { handle, stop } = await listen(bench, { kinds: ["state"] });
        await desktop.click('button "Flood"');
        await children.hear("children Top");
        await desktop.wait("checkbox[checked=true]:nth(1200)");
        await desktop.act("check", 'checkbox "Quiet"');
        const { events, dropped, truncated } = await desktop.events_poll(handle, { limit: 10 });
        expect(events.map(inWords)).toContain("state checked Quiet");
        expect({ dropped, truncated }).toEqual({ dropped: 200, truncated: true });
        await Promise.all([stop(), children.stop()]);
      } finally {
        await other.stop();
      }
    },
  },
];
