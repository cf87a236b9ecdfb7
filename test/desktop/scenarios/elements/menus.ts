import { expect } from "vitest";
import { native, type Scenario } from "../../harness/scenario.js";
import { activated, changed, control, isUse, item, red, row } from "../../harness/widgets.js";

const formats = item("Export", { items: [item("As PNG"), item("More", { items: [item("As PDF…")] })] });

export const menus: Scenario[] = [
  {
    name: "an item's name alone is found in a menu bar's closed menus",
    desktops: ["sway"],
    // GTK 4 tells nothing of a closed menu.
    toolkits: ["gtk3", "qt"],
    async run(bench) {
      const { desktop } = bench;
      const menus = [item("File", { items: [formats, item("Copy")] }), item("Edit", { items: [item("Copy")] })];
      await bench.show([control("menubar", "Bar", undefined, { width: 300, menus })]);
      await desktop.menu("As PDF");
      for (const [name, kind, lastObserved] of [
        ["Copy", "ambiguous_target", '"File > Copy", "Edit > Copy".'],
        ["png", "no_match", '"File > Export > As PNG".'],
      ])
        await expect(desktop.menu(name, { timeoutMs: 0 })).rejects.toMatchObject({ kind, lastObserved, sent: "no" });
      expect((await bench.log()).filter(isUse)).toEqual([activated("As PDF…")]);
    },
  },
  {
    name: "a path leads through a menu bar, a main menu and an open context menu, and a miss leaves nothing open",
    desktops: ["sway"],
    toolkits: native,
    async run(bench, toolkit) {
      const { desktop } = bench;
      const file = item("File", { items: [item("New"), item("Print", { disabled: true }), formats] });
      const view = item("View", { items: [item("Grid", { checked: false })] });
      await bench.show([
        control("menubar", "Bar", undefined, { width: 300, menus: [file, view] }),
        row(control("canvas", "Board", red, { contextMenu: [item("Cut"), formats] }), control("entry", "Note")),
      ]);
      await desktop.menu("File > Export > More > As PDF...");
      await desktop.menu("File");
      await desktop.menu("view > grid");

      await desktop.act("focus", 'textbox "Note"');
      for (const [path, failure] of [
        ["File > Export > As GIF", { kind: "no_match", sent: "yes", lastObserved: '"As PNG", "More".' }],
        ["File > New > Window", { kind: "no_match", message: expect.stringContaining("no submenu") }],
        ["File > Ex", { kind: "no_match", lastObserved: '"New", "Print", "Export".' }],
        ["File > Print", { kind: "action_not_supported", message: expect.stringContaining("disabled") }],
        ["Tools > Sort", { kind: "no_match", sent: "no", lastObserved: '"File", "View".' }],
      ] as const)
        await expect(desktop.menu(path, { timeoutMs: 0 }), path).rejects.toMatchObject(failure);
      // In GTK 4 the menu bar keeps the focus, as it does after a person's Escape.
      await desktop.type("v", toolkit === "gtk4" ? { into: 'textbox "Note"' } : {});

      const [board] = await bench.see([red]);
      await desktop.click({ x: board.x + 20, y: board.y + 20 }, { button: "right" });
      await desktop.wait('menuitem "Cut"');
      await expect(desktop.menu("Export > As GIF")).rejects.toMatchObject({ lastObserved: '"As PNG", "More".' });
      await desktop.wait('menuitem "Cut"');
      expect((await desktop.find('menuitem "As PNG"')).elements.filter(({ point }) => point)).toEqual([]);
      await desktop.menu("Export > As PNG");
      expect((await bench.log()).filter((each) => isUse(each) && each.event !== "press")).toEqual([
        activated("As PDF…"),
        changed("Grid", true),
        changed("Note", "v"),
        activated("As PNG"),
      ]);

      await bench.show([control("menubutton", "Main Menu", undefined, { items: [item("About"), formats] })]);
      await desktop.menu("Export > As PNG");
      await desktop.menu("Main Menu > About");
      expect((await bench.log()).filter(isUse)).toEqual([activated("As PNG"), activated("About")]);
    },
  },
];
