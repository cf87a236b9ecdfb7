import { expect } from "vitest";
import type { Bench } from "../../harness/bench.js";
import { allToolkits, browsers, native, type Scenario } from "../../harness/scenario.js";
import { changed, clicked, control, html, isUse, row } from "../../harness/widgets.js";
import { refused } from "../refusals.js";

const confirmed = { effect: "confirmed", warnings: [] };

/** Waits for the app's own word on what a control holds. */
const holds = (bench: Bench, id: string, value: unknown) =>
  bench.until(`${id} to hold ${JSON.stringify(value)}`, async () => {
    expect(bench.witness.events.findLast((event) => event.id === id && isUse(event))).toEqual(changed(id, value));
    return true;
  });

const input = (type: string, id: string, more = "") =>
  `<input type=${type} aria-label=${id} ${more} oninput="witness({ event: 'change', id: '${id}', value: this.value })">`;

export const forms: Scenario[] = [
  {
    name: "a number field and a drop-down that takes any text are worked by name",
    desktops: ["sway"],
    toolkits: allToolkits,
    async run(bench, toolkit) {
      const { desktop } = bench;
      const fonts = control("combo", "Font", undefined, { options: ["Sans", "Serif Bold", "Serif", "Mono"] });
      await bench.show([
        control("number", "Amount", undefined, { value: 1 }),
        { type: "captioned", caption: "Font", child: fonts },
      ]);
      const amount = 'spinbutton "Amount"';
      expect(await desktop.act("set-value", amount, 12)).toMatchObject(confirmed);
      await holds(bench, "Amount", 12);
      expect(Number((await bench.element(amount)).value)).toBe(12);
      expect(await desktop.act("increment", amount)).toMatchObject(confirmed);
      await holds(bench, "Amount", 12.5);
      expect(await desktop.type("7", { into: amount, replace: true })).toMatchObject(confirmed);
      await holds(bench, "Amount", 7);

      const font = 'combobox "Font"';
      for (const option of ["Serif Bold", "Serif"]) {
        const effect = toolkit === "gtk4" ? "unverified" : "confirmed";
        expect(await desktop.act("select", font, option)).toMatchObject({ effect });
        await holds(bench, "Font", option);
      }
      // GTK 4 gives this kind's options no names.
      if (toolkit !== "gtk4")
        await expect(desktop.act("select", font, "Gothic")).rejects.toMatchObject({ kind: "no_match" });
      await holds(bench, "Font", "Serif");
      await desktop.act("set-value", font, "Custom");
      await holds(bench, "Font", "Custom");
      await desktop.wait('combobox[value="Custom"]');
    },
  },
  {
    name: "a tree's rows open and close, and words far down a text view are clicked",
    desktops: ["sway"],
    toolkits: native,
    async run(bench, toolkit) {
      const { desktop } = bench;
      const rows = [{ label: "Code", rows: [{ label: "Tools", rows: [{ label: "Saw" }] }] }, { label: "Notes" }];
      const lines = Array.from({ length: 60 }, (_, n) =>
        n === 2 ? "a long line that wraps ".repeat(3) : `line word${n}x`,
      );
      const view = control("textview", "Body", undefined, { text: lines.join("\n"), width: 240, height: 240 });
      await bench.show([
        row(
          control("tree", "Files", undefined, { rows, width: 200, height: 150 }),
          toolkit === "qt" ? view : { type: "scroll", width: 260, height: 240, child: view },
        ),
      ]);
      for (const [verb, name] of [
        ["expand", "Code"],
        ["expand", "Tools"],
        ["select", "Saw"],
        ["collapse", "Tools"],
      ] as const) {
        expect(await desktop.act(verb, `treeitem "${name}"`), `${verb} ${name}`).toMatchObject(confirmed);
        if (verb !== "select") await holds(bench, name, verb === "expand");
      }
      for (const at of [8, 50]) {
        await desktop.click(`text "word${at}x"`, { count: 2 });
        await desktop.type("here");
        lines[at] = "line here";
        await holds(bench, "Body", lines.join("\n"));
      }
    },
  },
  {
    name: "a cell with a check box says that it is unchecked, and is checked without its row being activated",
    desktops: ["sway"],
    toolkits: ["gtk3"],
    async run(bench) {
      const rows = [{ label: "Spelling", checked: false }];
      await bench.show([control("tree", "Plug-ins", undefined, { rows, width: 200, height: 150 })]);
      await bench.element('text "Spelling"');
      const { elements } = await bench.desktop.find('[name=""]');
      const [{ ref }] = elements.filter(({ states }) => states.includes("unchecked"));
      expect(await bench.desktop.act("check", ref)).toMatchObject(confirmed);
      expect(await bench.log()).toEqual([{ event: "change", id: "Spelling", value: true }]);
    },
  },
  {
    name: "a spin button for a date takes the form that it shows, and no other",
    desktops: ["sway"],
    toolkits: ["qt"],
    async run(bench) {
      await bench.show([control("date", "Due", undefined, { value: "2020-01-02" })]);
      await expect(bench.desktop.act("set-value", 'spinbutton "Due"', "2024-12-31")).rejects.toMatchObject(
        refused("invalid_arguments"),
      );
      expect(await bench.desktop.act("set-value", 'spinbutton "Due"', "31.12.2024")).toMatchObject(confirmed);
      await holds(bench, "Due", "2024-12-31");
    },
  },
  {
    name: "a page's dates, times, read-only fields and rich text are worked by name",
    desktops: ["sway"],
    toolkits: browsers,
    async run(bench) {
      const { desktop } = bench;
      await bench.show([
        html(`${input("date", "Due", "value=2020-01-02")} ${input("time", "At")} ${input("datetime-local", "When")}
          ${input("text", "Code", "readonly value=abc")}
          <div contenteditable role=textbox aria-multiline=true aria-label=Body
            oninput="witness({ event: 'change', id: 'Body', value: this.textContent.replaceAll('\\xa0', ' ') })"><p>First <a href=#>linked</a> line.</p><p>Second line.</p></div>`),
      ]);
      for (const [id, value] of [
        ["Due", "2024-03-09"],
        ["At", "18:05"],
        ["When", "2023-12-31T00:30"],
        ["Due", ""],
      ]) {
        expect(await desktop.act("set-value", `textbox "${id}"`, value), id).toMatchObject(confirmed);
        await holds(bench, id, value);
      }
      expect((await bench.element('textbox "At"')).value).toMatch(/^(06:05\sPM|18:05)$/);
      await expect(desktop.act("set-value", 'textbox "Due"', "2023-02-30")).rejects.toMatchObject(
        refused("invalid_arguments"),
      );
      expect((await bench.element('textbox "Code"')).states).not.toContain("disabled");
      await expect(desktop.act("set-value", 'textbox "Code"', "x")).rejects.toMatchObject(
        refused("text_not_supported"),
      );

      for (const [words, text, whole] of [
        ["Second", "2nd", "First linked line.2nd line."],
        ["st linked line. 2nd", "m", "Firm line."],
      ]) {
        expect(await desktop.act("select-text", 'textbox "Body"', words), words).toMatchObject(confirmed);
        expect(await desktop.type(text)).toMatchObject({ warnings: [] });
        await holds(bench, "Body", whole);
      }
      expect(await desktop.act("set-value", 'textbox "Body"', "All new")).toMatchObject(confirmed);
      await holds(bench, "Body", "All new");
    },
  },
  {
    name: "the point of a wrapped link and of a control drawn in SVG is on it",
    desktops: ["sway"],
    toolkits: browsers,
    scale: 1.25,
    async run(bench, toolkit) {
      await bench.show([
        html(`<p style="font: 16px/1.6 monospace; width: 44ch">Before you order anything, read our
            <a href=# data-witness=Link onclick="return false">return policy</a> and then the rest of this long text.</p>
          <svg width=300 height=60 role=radiogroup aria-label=Size>
            <circle role=radio aria-checked=false aria-label=Small data-witness=Small cx=30 cy=30 r=20 />
            <g role=radio aria-checked=false aria-label=Pair data-witness=Pair><circle cx=100 cy=30 r=20 /><circle cx=180 cy=30 r=20 /></g>
          </svg>`),
      ]);
      // Firefox's hit test does not enter such a picture, so nothing tells where a shape has its gaps.
      const targets = {
        Link: 'link "return policy"',
        Small: 'radio "Small"',
        ...(toolkit === "chromium" && { Pair: 'radio "Pair"' }),
      };
      for (const target of Object.values(targets)) {
        const { ref, point } = await bench.until("a point", async () =>
          (await bench.desktop.find(target)).elements.find((each) => each.point),
        );
        expect((await bench.desktop.at(point!)).element, target).toMatchObject({ ref });
        await bench.desktop.click(point!, { route: "raw" });
      }
      expect(await bench.log()).toEqual(Object.keys(targets).map(clicked));
    },
  },
  {
    name: "a named act scrolls to its target, and out from under a sticky header and footer",
    desktops: ["sway"],
    toolkits: browsers,
    async run(bench) {
      const { desktop } = bench;
      const bar = (edge: string) =>
        `<div data-witness=Bar style="position: fixed; ${edge}: 0; left: 0; right: 0; height: 90px; background: #ccf">Shop</div>`;
      await bench.show([
        html(`${bar("top")}<div style="height: 900px"></div><button id=buy data-witness=Buy>Buy</button>
          <div style="height: 900px"></div><span data-witness=Terms>Small print</span><div style="height: 900px"></div>${bar("bottom")}
          <script>addEventListener("keydown", ({ key }) => key === "b" && buy.scrollIntoView())</script>`),
      ]);
      const hideUnderHeader = async () => {
        await desktop.key("b");
        await bench.until("the header to cover it", () =>
          desktop.at('button "Buy"').then(
            ({ reason, element }) => reason === "covered" && element?.point !== null,
            ({ kind }) => kind === "obscured",
          ),
        );
      };
      await desktop.click('text "Small print"');
      await hideUnderHeader();
      expect(await desktop.act("scroll-into-view", 'button "Buy"')).toMatchObject(confirmed);
      await desktop.click((await bench.element('button "Buy"')).point!, { route: "raw" });
      await hideUnderHeader();
      await desktop.click('button "Buy"', { route: "raw" });
      await bench.until("three clicks", async () => bench.witness.events.length >= 3);
      expect(bench.witness.events).toEqual(["Terms", "Buy", "Buy"].map(clicked));
    },
  },
];
