import { expect } from "vitest";
import type { Bench } from "../../harness/bench.js";
import { allToolkits, browsers, type Scenario, showsPages } from "../../harness/scenario.js";
import { button, clicked, control, html, row } from "../../harness/widgets.js";
import { refused } from "../refusals.js";

async function expectStale(bench: Bench, ref: string) {
  // If it waited, the test would time out first.
  await expect(bench.desktop.click(ref, { timeoutMs: 600_000 })).rejects.toMatchObject(refused("stale_ref"));
}

export const stale: Scenario[] = [
  {
    name: "a ref follows its control when the window is rebuilt, and never passes to another",
    desktops: ["sway"],
    toolkits: allToolkits,
    async run(bench, toolkit) {
      const person = (name: string) =>
        showsPages(toolkit)
          ? html(`<p>${name} <button data-witness=${name}>Delete</button></p>`)
          : row(control("label", name), button("Delete", undefined, { id: name }));
      // Each load builds every control anew.
      const show = async (buttons: string[], people: string[], awaited: string) => {
        await bench.show([row(...buttons.map((name) => button(name))), ...people.map(person)]);
        await bench.element(`button "${awaited}"`);
      };
      const { desktop } = bench;
      await show(["Beta", "Gamma"], ["Alice", "Bob"], "Beta");
      const { ref: beta } = await bench.element('button "Beta"');
      const [alice] = (await desktop.find('button "Delete"')).elements;

      await show(["Alpha", "Beta", "Gamma"], ["Bob"], "Alpha");
      expect(await desktop.click(beta)).toMatchObject({ element: { ref: beta, name: "Beta" } });
      await expectStale(bench, alice.ref);
      expect(await bench.log()).toEqual([clicked("Beta")]);

      await show(["Alpha", "Delta", "Gamma"], ["Bob"], "Delta");
      await expectStale(bench, beta);
      await expectStale(bench, "@e999999999");
      expect(await bench.log()).toEqual([]);
    },
  },
  {
    name: "a ref keeps to its control when others come and go, or a list reuses its buttons",
    desktops: ["sway"],
    toolkits: browsers,
    async run(bench) {
      const report = "witness({ event: 'click', id: this.textContent })";
      const relabel = (names: string[]) =>
        `[...reused.children].forEach((each, n) => each.textContent = '${names.join()}'.split(',')[n])`;
      await bench.show([
        html(`<div><button onclick="twin.before(Object.assign(twin.cloneNode(true), { id: '', onclick: null }))">Insert</button>
          <button onclick="${relabel(["New", "One", "Two"])}">Shift</button>
          <button onclick="${relabel(["New", "Two", "Three"])}">Drop</button>
          <button onclick="this.textContent = 'Pause'">Play</button></div>
          <div><button id=twin onclick="${report}">Twin</button></div>
          <div id=reused>${["One", "Two", "Three"].map((name) => `<button onclick="${report}">${name}</button>`).join("")}</div>`),
      ]);
      const { desktop } = bench;
      const [twin, one, play] = await Promise.all(
        ["Twin", "One", "Play"].map((name) => bench.element(`button "${name}"`)),
      );
      await desktop.click('button "Insert"');
      await desktop.wait('button "Twin":nth(2)');
      await desktop.click(twin.ref);

      await desktop.click(play.ref);
      await desktop.wait(play.ref, { text: "Pause" });

      await desktop.click('button "Shift"');
      await desktop.wait('button "Three"', { until: "gone" });
      await desktop.click(one.ref);
      await desktop.click('button "Drop"');
      await desktop.wait('button "One"', { until: "gone" });
      await expectStale(bench, one.ref);
      expect(await bench.log()).toEqual([clicked("Twin"), clicked("One")]);
    },
  },
  {
    name: "a ref to one of many Delete buttons keeps to the words beside it when the list reuses its rows",
    desktops: ["sway"],
    toolkits: ["chromium"],
    async run(bench) {
      const remove = `witness({ event: 'click', id: this.previousSibling.textContent });
        const names = [...list.querySelectorAll('p')], left = names.filter((each) => each !== this.previousSibling);
        left.map((each) => each.textContent).forEach((name, n) => names[n].textContent = name);
        list.lastChild.remove()`;
      const rows = ["Ann", "Bob", "Cy", "Di"].map(
        (name) => `<div role=group><p>${name}</p><button onclick="${remove}">Delete</button></div>`,
      );
      await bench.show([html(`<div id=list>${rows.join("")}</div>`)]);
      const { desktop } = bench;
      await desktop.wait('button "Delete":nth(4)');
      const [ann, bob] = (await desktop.find('button "Delete"')).elements;
      await desktop.click(ann!.ref);
      await desktop.wait('button "Delete":nth(4)', { until: "gone" });
      await expectStale(bench, ann!.ref);
      await desktop.click(bob!.ref);
      await desktop.wait('button "Delete":nth(3)', { until: "gone" });

      await desktop.run({
        version: 1,
        steps: [{ action: "each", target: 'button "Delete"', steps: [{ action: "click", target: "@item" }] }],
      });
      expect(await bench.log()).toEqual(["Ann", "Bob", "Cy", "Di"].map(clicked));
    },
  },
];
