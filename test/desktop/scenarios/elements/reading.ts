import { expect } from "vitest";
import type { SnapshotNode } from "../../../../src/index.js";
import { edgeError } from "../../harness/picture.js";
import { allToolkits, browsers, type Scenario } from "../../harness/scenario.js";
import { button, clicked, column, control, html, red, row } from "../../harness/widgets.js";
import { refused } from "../refusals.js";

export const flat = (nodes: SnapshotNode[]): SnapshotNode[] => nodes.flatMap((node) => [node, ...flat(node.children)]);

const secret = "hunter2-secret";

export const reading: Scenario[] = [
  {
    name: "a snapshot has the screenshot's boxes, scroll positions, and never a password",
    desktops: ["sway"],
    toolkits: allToolkits,
    async run(bench) {
      const rows = [1, 2, 3, 4, 5, 6].map((n) => button(`Row ${n}`));
      await bench.show([
        row(button("Save", red), control("checkbox", "Wrap lines"), control("label", "Order number 42")),
        row(
          control("entry", "Pin", undefined, { text: secret, password: true }),
          control("entry", "City", undefined, { text: "Köln" }),
        ),
        { type: "scroll", width: 200, height: 120, offset: 110, child: column(...rows) },
      ]);
      const { desktop } = bench;
      const drawn = await bench.expectBox('button "Save"', red);
      const nodes = flat((await desktop.snapshot()).nodes);
      expect(edgeError(nodes.find(({ name }) => name === "Save")!.bounds!, drawn!)).toBeLessThanOrEqual(2);
      // Six rows of 40 and five gaps of 20, in a view of 120.
      await expect
        .poll(async () => flat((await desktop.snapshot()).nodes).flatMap(({ scroll }) => scroll?.y ?? []), {
          timeout: 10_000,
        })
        .toEqual([expect.closeTo(50, -1)]);

      const { stdout } = await bench.cli(["snapshot"]);
      expect(stdout).toMatch(/^ +checkbox "Wrap lines" @e\d+ \[unchecked\]$/m);
      expect(stdout).toMatch(/textbox "City" @e\d+ = "Köln"/);
      expect(stdout).toMatch(/^ +text "Order number 42"$/m);
      expect(stdout).toMatch(/^ +\.\.\. more out of view: scroll @e\d+/m);
      expect(stdout).not.toContain("Row 6");
      expect((await desktop.read('text "order NUMBER"')).text.split("\n")).toContain("Order number 42");

      const everything = [
        await desktop.snapshot({ all: true }),
        await desktop.read("window"),
        await desktop.extract("textbox"),
      ];
      expect(JSON.stringify(everything)).toContain("Order number 42");
      expect(JSON.stringify(everything)).not.toMatch(/hunter|[•●]/);
      const pin = await desktop.read("textbox[password=true]");
      expect(pin).toMatchObject({ text: "", element: { name: "Pin" } });
      expect(pin.element).not.toHaveProperty("value");
      expect(await desktop.find('textbox[value^="hunter"]')).toMatchObject({ total: 0 });
    },
  },
  {
    name: "a long page's snapshot has its text, what takes clicks and what is fixed, and no background tab is searched",
    desktops: ["sway"],
    toolkits: browsers,
    async run(bench) {
      const fixed = "<button data-witness=Accept style='position:fixed;right:40px;bottom:40px'>Accept</button>";
      const lines = Array.from(
        { length: 600 },
        (_, n) => `<p>Line ${n} <a href="#">go</a>${n === 333 ? fixed : ""}</p>`,
      );
      await bench.show([
        html(`<p>Your <b>order</b> is <a href="#">ready</a> now.</p><div onclick="void 0" style="width:200px">Open card</div>
          <table border=1><tr><th>Id<th>Act<tr><td>7<td><button>Edit</button></table><main>${lines.join("")}</main>`),
      ]);
      const { desktop } = bench;
      const snapshot = async () => (await bench.cli(["snapshot"])).stdout.replaceAll(/ @e\d+/g, "");
      await expect.poll(snapshot, { timeout: bench.lab.patienceMs }).toContain('button "Accept"');
      const text = await snapshot();
      expect(text).toMatch(/text "Your order is ready now\."\n +link "ready"\n +generic \[clickable\]: "Open card"\n/);
      expect(text).toContain('row: "7" | button "Edit"');
      expect(text).toContain('text "Line 0 go"');
      expect(text).not.toMatch(/Line (200|333|599)/);
      await desktop.click('button "Accept"');
      expect(await bench.log()).toEqual([clicked("Accept")]);

      const edits = async () => (await desktop.extract('button[name="Edit"]')).total;
      await desktop.key("ctrl+t");
      await expect.poll(edits, { timeout: bench.lab.patienceMs }).toBe(0);
      await desktop.key("ctrl+w");
      await expect.poll(edits, { timeout: bench.lab.patienceMs }).toBe(1);
    },
  },
  {
    name: "among thousands of siblings, a far control is clicked by name, and a floating one is seen as it comes",
    desktops: ["sway"],
    toolkits: browsers,
    async run(bench) {
      const float = "<button style=\\'position:fixed;right:40px;bottom:40px\\'>Undo</button>";
      const far = `<button data-witness=Pay onclick="n900.outerHTML = '${float}'">Pay</button>`;
      const lines = Array.from({ length: 2100 }, (_, n) => `<p id=n${n}>${n === 1500 ? far : n}</p>`);
      await bench.show([html(`<main>${lines.join("")}</main>`)]);
      const { desktop } = bench;
      const timeoutMs = bench.lab.patienceMs;
      await desktop.wait('button "Pay"', { timeoutMs });
      expect(await desktop.find('document button "Pay"')).toMatchObject({ total: 1, truncated: false });
      await desktop.click('button "Pay"', { timeoutMs });
      await bench.witness.waitFor(({ id }) => id === "Pay");
      const names = async () => flat((await desktop.snapshot({ timeoutMs })).nodes).map(({ name }) => name);
      await expect.poll(names, { timeout: timeoutMs }).toContain("Undo");
    },
  },
  {
    name: "selectors, content and caps on a page, whose long texts are cut but matched whole",
    desktops: ["sway"],
    toolkits: browsers,
    async run(bench) {
      const links = Array.from({ length: 40 }, (_, n) => `<a href="#">Link ${n}</a>`).join(" ");
      await bench.show([
        html(`<form aria-label=Left><button type=button>Save</button><button type=button id=as data-witness=As>Save as</button></form>
          <form aria-label=Right><div><button type=button>Sample</button></div></form>
          <div onmousedown="witness({ event: 'click', id: event.target.className })"><span class=Words>Few (words)</span></div>
          <p>Your <b>order</b> is <a href="#">ready</a> now.</p><ul><li>One</li><li>Two <i>too</i></li></ul>
          <button aria-label="${"é".repeat(600)} the end">Long</button><nav aria-label=Many>${links}</nav>`),
      ]);
      const { desktop } = bench;
      await bench.element('link "Link 39"');
      const names = async (target: string) => (await desktop.find(target)).elements.map(({ name }) => name);
      expect(await names('document button[name^="sa"]')).toEqual(["Save", "Save as", "Sample"]);
      expect(await names('[name="Right"] > button')).toEqual(["Sample"]);
      expect(await names('document button[name^="Sa"]:nth(3)')).toEqual(["Sample"]);
      expect(await names('button[name="save"]')).toEqual([]);
      expect(await names('document > button[name$="AS"]')).toEqual([]);
      expect(await desktop.read('text "order is ready"')).toMatchObject({
        element: { role: "paragraph" },
        text: "Your order is ready now.",
      });
      const { texts } = await desktop.extract("document listitem");
      expect(texts.map((text) => text.replace(/^•\s*/, ""))).toEqual(["One", "Two too"]);
      expect(await desktop.extract("link", { limit: 2 })).toMatchObject({ total: 41, truncated: true });
      expect((await desktop.find('button "the end"')).elements).toMatchObject([
        { name: "é".repeat(512), cut: ["name"] },
      ]);

      const capped = await desktop.snapshot('region "Many"', { maxNodes: 11 });
      expect(capped).toMatchObject({ truncated: true, nodes: [{ name: "Many", childCount: 40 }] });
      expect(capped.nodes[0].children).toHaveLength(10);
      const { stdout } = await bench.cli(["snapshot", 'region "Many"', "--max-depth", "0"]);
      expect(stdout).toContain("40 of 40 children");

      await desktop.click("#as");
      await desktop.click('text "few (words)"');
      expect(await bench.log()).toEqual([clicked("As"), clicked("Words")]);
    },
  },
  {
    name: "a wait ends when its condition holds, or says what it last saw and the near misses",
    desktops: ["sway"],
    toolkits: ["chromium"],
    async run(bench) {
      const finish =
        "send.disabled = false; note.textContent = 'Done'; spinner.remove(); agree.checked = true; agree.focus()";
      await bench.show([
        html(`<button onclick="${finish}">Save</button><button id=send disabled>Send</button><p id=note>Working</p>
          <progress id=spinner></progress><input type=checkbox id=agree aria-label=Agree>`),
      ]);
      const { desktop } = bench;
      await desktop.wait('button "Save"');
      await expect(desktop.click('button "Svae"', { timeoutMs: 0 })).rejects.toMatchObject({
        ...refused("no_match"),
        condition: 'button "Svae" exists',
        candidates: [{ role: "button", name: "Save" }],
      });

      const waits = [
        ['button "Send"', { until: "enabled" }, "It is disabled."],
        ["#note", { text: "done" }, 'It says "Working".'],
        ["progressbar", { until: "gone" }, "It is still there."],
        ['checkbox "Agree"', { until: "checked" }, "It is not checked."],
        ['checkbox "Agree"', { until: "focused" }, "It is not focused."],
      ] as const;
      for (const [target, options, lastObserved] of waits) {
        await expect(desktop.wait(target, { ...options, timeoutMs: 0 })).rejects.toMatchObject({
          kind: "timeout",
          lastObserved,
        });
      }
      const waiting = waits.map(([target, options]) => desktop.wait(target, { ...options, timeoutMs: 30_000 }));
      await desktop.click('button "Save"');
      const elements = (await Promise.all(waiting)).map(({ element }) => element && element.role);
      expect(elements).toEqual(["button", "paragraph", null, "checkbox", "checkbox"]);
    },
  },
  {
    name: "a modal dialog scopes a search, and what is behind it has not gone",
    desktops: ["sway"],
    toolkits: ["gtk4"],
    async run(bench) {
      const opens = { modal: true, root: column(button("OK", red, { id: "Inner", closes: true })) };
      await bench.show([row(button("Open", undefined, { opens }), button("OK"))]);
      const { desktop } = bench;
      await desktop.click('button "Open"');
      await bench.expectBox('button "OK"', red);
      await expect(desktop.wait('button "Open"', { until: "gone", timeoutMs: 0 })).rejects.toMatchObject({
        kind: "timeout",
      });
      const { ref } = await bench.element('button "OK"');
      await desktop.click('button "OK"');
      await desktop.wait(ref, { until: "gone" });
      expect((await bench.log()).filter(({ event }) => event === "click")).toEqual([clicked("Open"), clicked("Inner")]);
    },
  },
];
