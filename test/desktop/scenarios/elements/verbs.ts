import { expect } from "vitest";
import type { Widget } from "../../../witness/spec.js";
import type { Bench } from "../../harness/bench.js";
import { allToolkits, type Scenario, showsPages } from "../../harness/scenario.js";
import { activated, button, changed, clicked, column, control, isUse, item, red, row } from "../../harness/widgets.js";
import { refused } from "../refusals.js";

const confirmed = { effect: "confirmed" };
const already = { effect: "confirmed", reason: "already_so", via: "none" };
const captioned = (caption: string, child: Widget): Widget => ({ type: "captioned", caption, child });

/** Keys log a change each, of which only the last matters. */
async function outcomes(bench: Bench) {
  const events = (await bench.log()).filter(isUse);
  const isText = (event: (typeof events)[number]) => event.event === "change" && typeof event.value === "string";
  return events.filter((event, at) => !(isText(event) && events[at + 1]?.id === event.id && isText(events[at + 1])));
}

export const verbs: Scenario[] = [
  {
    name: "a form is filled in, sent and its answer read, by names alone",
    desktops: ["sway"],
    toolkits: allToolkits,
    async run(bench, toolkit) {
      const answer = column(control("label", "Order number 42"), button("Done", undefined, { closes: true }));
      await bench.show([
        row(
          control("entry", "City", undefined, { text: "old" }),
          control("checkbox", "Gift"),
          control("slider", "Size"),
        ),
        row(
          captioned(
            "Fruit",
            control("dropdown", "Fruit", undefined, {
              options: ["Apple", ...Array.from({ length: 20 }, (_, n) => `Sort ${n}`), "Pear", "Plum"],
            }),
          ),
          control("menubutton", "Shipping", undefined, { items: [item("Post"), item("Courier")] }),
          button("Send", undefined, { opens: { modal: true, root: answer } }),
        ),
      ]);
      const { desktop } = bench;
      const isNative = !showsPages(toolkit);
      const typed = await desktop.type("Cologne", { into: 'textbox "City"', replace: true });
      expect(typed).toMatchObject({ ...confirmed, method: isNative ? "set" : "typed" });

      const checked = await desktop.act("check", 'checkbox "Gift"');
      expect(checked).toMatchObject({ ...confirmed, ...(toolkit === "gtk4" && { route: "raw" }) });
      expect(await desktop.act("check", 'checkbox "Gift"')).toMatchObject(already);
      expect(await desktop.act("set-numeric-value", 'slider "Size"', 70)).toMatchObject(confirmed);
      expect(await desktop.act("select", 'combobox "Fruit"', "pear")).toMatchObject(confirmed);
      await desktop.act("show-menu", 'button "Shipping"');
      await desktop.act("press", 'menuitem "Courier"');
      await desktop.act("press", 'button "Send"');
      expect((await desktop.read('text "Order number"')).text).toContain("Order number 42");
      await desktop.act("press", 'button "Done"');
      await desktop.wait('button "Done"', { until: "gone" });

      expect(await outcomes(bench)).toEqual([
        changed("City", "Cologne"),
        changed("Gift", true),
        changed("Size", 70),
        changed("Fruit", "Pear"),
        activated("Courier"),
        clicked("Send"),
        clicked("Done"),
      ]);
    },
  },
  {
    name: "each verb does its one thing, by the toolkit's own means or as a person would",
    desktops: ["sway"],
    toolkits: allToolkits,
    async run(bench, toolkit) {
      const pages = ["One", "Two"].map((id) => ({ id, label: id, child: control("label", `Page ${id}`) }));
      const rows = Array.from({ length: 9 }, (_, n) => button(`Row ${n}`, n === 8 ? red : undefined));
      await bench.show([
        row(
          control("entry", "Note", undefined, { text: "one two" }),
          button("Calm"),
          control("checkbox", "Bold", undefined, { checked: true }),
        ),
        row(control("slider", "Size", undefined, { value: 10 }), {
          type: "expander",
          id: "More",
          label: "More",
          width: 150,
          child: control("label", "Detail"),
        }),
        row(
          { type: "tabs", id: "Tabs", width: 240, pages },
          { type: "scroll", width: 200, height: 110, child: column(...rows) },
        ),
      ]);
      const { desktop } = bench;
      const done = async (...words: [Parameters<typeof desktop.act>[0] & string, string, string?]) =>
        expect(await desktop.act(words[0] as "press", words[1], words[2]), words.join(" ")).toMatchObject(confirmed);

      await done("type-text", 'textbox "Note"', " three");
      await done("select-text", 'textbox "Note"', "two");
      await desktop.type("2");
      await done("blur", 'textbox "Note"');
      await done("focus", 'checkbox "Bold"');
      await desktop.key("space");
      await desktop.wait('checkbox[name="Bold"][checked=false]');
      expect(await desktop.act("uncheck", 'checkbox "Bold"')).toMatchObject(already);
      await done("toggle", 'checkbox "Bold"');
      await done("increment", 'slider "Size"');
      await done("decrement", 'slider "Size"');
      await done("select", 'tab "Two"');
      // Qt has no expander, and its witness shows a check box.
      for (const verb of toolkit === "qt" ? [] : (["expand", "expand", "collapse"] as const))
        await done(verb, 'button "More"');
      await done("scroll-into-view", 'button "Row 8"');
      expect((await bench.see([red]))[0].height).toBeGreaterThanOrEqual(38);
      await desktop.act("press", 'button "Row 0"');

      const { element } = await desktop.read('button "Calm"');
      await desktop.act("raw", element.ref, element.actions![0]);
      for (const [verb, target, value, kind] of [
        ["raw", 'button "Calm"', "explode", "action_not_supported"],
        ["check", 'button "Calm"', undefined, "action_not_supported"],
        ["set-value", 'button "Calm"', "x", "text_not_supported"],
        ["set-value", 'slider "Size"', "101", "invalid_arguments"],
        ["select", "tablist:nth(1)", "Three", "no_match"],
      ] as const) {
        await expect(desktop.act(verb, target, value), verb).rejects.toMatchObject(refused(kind));
      }

      expect(await outcomes(bench)).toEqual([
        changed("Note", "one 2 three"),
        changed("Bold", false),
        changed("Bold", true),
        changed("Size", 11),
        changed("Size", 10),
        changed("Tabs", "Two"),
        ...(toolkit === "qt" ? [] : [changed("More", true), changed("More", false)]),
        clicked("Row 0"),
        clicked("Calm"),
      ]);
    },
  },
];
