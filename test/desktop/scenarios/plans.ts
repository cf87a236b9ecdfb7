import { expect } from "vitest";
import { sh } from "../harness/doctor.js";
import { example } from "../harness/examples.js";
import { browsers, native, type Scenario } from "../harness/scenario.js";
import { activated, button, clicked, control, html, item, red } from "../harness/widgets.js";
import { withProbe } from "./input/helpers.js";
import { refused } from "./refusals.js";

const plan = (...steps: object[]) => ({ version: 1, steps });
const names = ["Alice", "Bob", "Carol"];

/** Each click throws every row away, and draws the list anew in the opposite order. */
const redrawnList = html(`<input aria-label=Email oninput="witness({ event: 'change', id: 'Email', value })">
  <h1 id=opened>Nobody</h1>
  <ul onclick="const name = event.target.textContent; witness({ event: 'click', id: name });
    opened.textContent = 'About ' + name; innerHTML = [...children].reverse().map((row) => row.outerHTML).join('')">
  ${names.map((name) => `<li>${name}</li>`).join("")}</ul>`);

export const plans: Scenario[] = [
  {
    name: "the documented plan, saved with CRLF and a byte-order mark, goes through a list that is redrawn",
    desktops: ["sway"],
    toolkits: browsers,
    async run(bench) {
      await bench.show([redrawnList]);
      await bench.desktop.wait('heading "Nobody"');
      await bench.lab.writeFile(
        "/tmp/plan.json",
        `\ufeff${example("plans", "Plans", "json").replaceAll("\n", "\r\n")}`,
      );
      const { steps, results } = JSON.parse(await sh(bench.lab, `cd /tmp; ${example("plans", "Plans")}`));
      expect(steps).toHaveLength(2);
      expect(results.rows.items.map(({ results }) => [results.row.text, results.heading.text])).toEqual(
        names.map((name) => [expect.stringContaining(name), `About ${name}`]),
      );
      expect((await bench.log()).slice(-4)).toEqual([
        { event: "change", id: "Email", value: "zoë@example.com" },
        ...names.map(clicked),
      ]);
    },
  },
  {
    name: "each opens the rows of a list, up to its limit",
    desktops: ["sway"],
    toolkits: native,
    async run(bench) {
      await bench.show([control("list", "People", undefined, { height: 150, rows: names.map((name) => item(name)) })]);
      await bench.desktop.wait('text "Carol"');
      const steps = [{ action: "read", target: "@item", name: "row" }];
      const { results } = await bench.desktop.run(
        plan({ action: "each", target: "listitem", open: "click", limit: 2, name: "rows", steps }),
      );
      const items = ["Alice", "Bob"].map((text) => ({ results: { row: { text } } }));
      expect(results.rows).toMatchObject({ items, total: 3, truncated: true });
      expect(await bench.log()).toEqual([activated("Alice"), activated("Bob")]);
    },
  },
  {
    name: "each hovers for tooltips, and presses a column of Delete buttons that go one by one",
    desktops: ["sway"],
    toolkits: ["chromium"],
    async run(bench) {
      // One tooltip serves them all, and lags behind the pointer.
      const person = (name: string) =>
        `<p><button onclick="witness({ event: 'click', id: '${name}' }); parentNode.remove()"
          onmouseenter="setTimeout(() => { tip.textContent = 'Deletes ${name}'; tip.hidden = false }, 300)">Delete</button>`;
      await bench.show([html(`${names.map(person).join("")}<p id=tip role=tooltip hidden>`)]);
      const target = 'button "Delete"';
      await bench.desktop.wait(`${target}:nth(3)`);
      const steps = ["wait", "read"].map((action) => ({ action, target: "tooltip" }));
      const { results } = await bench.desktop.run(
        plan(
          { action: "each", target, open: "hover", name: "tips", steps },
          { action: "each", target, steps: [{ action: "click", target: "@item" }] },
        ),
      );
      const items = names.map((name) => ({ steps: [{}, { text: `Deletes ${name}` }] }));
      expect(results.tips).toMatchObject({ items });
      expect(await bench.log()).toEqual(names.map(clicked));
    },
  },
  {
    name: "a broken plan does nothing, and one that fails stops there with its results so far",
    desktops: ["sway"],
    toolkits: ["qt"],
    async run(bench) {
      await bench.show([button("Save", red)]);
      await bench.expectBox('button "Save"', red);
      const save = { action: "click", target: 'button "Save"' };
      await expect(bench.desktop.run(plan(save, { ...save, count: "two" }))).rejects.toMatchObject({
        ...refused("invalid_arguments"),
        message: expect.stringMatching(/^Step 2: .*count/),
      });
      const missing = { action: "click", target: 'button "Quit"', timeoutMs: 0 };
      await expect(bench.desktop.run(plan({ ...save, name: "saved" }, missing, save))).rejects.toMatchObject({
        kind: "no_match",
        sent: "yes",
        plan: { step: "2", results: { saved: { element: { name: "Save" } } } },
      });
      expect(await bench.log()).toEqual([clicked("Save")]);
    },
  },
  {
    name: "a plan shows its progress on a terminal, and Ctrl-C stops it and releases its key",
    desktops: ["sway"],
    toolkits: ["gtk3"],
    run: (bench) =>
      withProbe(bench, async (probe) => {
        const steps = [
          { action: "key", chord: "shift", down: true },
          { action: "wait", target: 'button "Never"', timeoutMs: 600_000 },
          { action: "key", chord: "x" },
        ];
        await bench.lab.writeFile("/tmp/long.json", JSON.stringify(plan(...steps)));
        const terminal = await bench.lab.start("script", ["-qec", "exec truepoint run /tmp/long.json", "/dev/null"]);
        await probe.expect("+Shift_L");
        await bench.until("the progress", async () => terminal.stdout.includes("step 2: wait"));
        await terminal.write("\x03");
        expect(await terminal.waitForExit()).toBe(1);
        expect(terminal.stdout).toMatch(/Step 2: .*cancelled/);
        await probe.expect("-Shift_L");
      }),
  },
];
