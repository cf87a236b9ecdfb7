import { expect, test } from "vitest";
import { open } from "./harness/bench.js";
import { pointIn } from "./harness/picture.js";
import { withScript } from "./harness/scripts.js";

test.for(["sway", "gnome", "x11"] as const)(
  "on %s, Swing's controls, menus and dialogs are where they are drawn",
  async (name) => {
    const bench = await open(name);
    const { desktop, lab } = bench;
    await withScript(bench, ["Forms.java"], "Forms", async (did) => {
      const done: string[] = [];
      async function press(target: string, colour: string, says?: string) {
        const drawn = await bench.expectBox(target, colour);
        expect(await desktop.at(pointIn(drawn!))).toMatchObject({
          element: await bench.element(target).then(({ ref }) => ({ ref })),
        });
        expect(await desktop.click(target)).toMatchObject({ route: "raw" });
        if (says) await did(...(done.push(says), done));
      }
      // Moved and resized at once under Openbox, Java loses track of its place, and its submenus fail for a person too.
      if (name !== "x11") await lab.arrange("Forms", { x: 200, y: 150, width: 800, height: 500 });
      await press('button "Save"', "#e02020", "Save");
      // Its side of a split pane has no room.
      expect(JSON.stringify(await desktop.snapshot())).not.toContain("Docked");
      await desktop.click('menuitem "File"');
      await bench.expectBox('menuitem "Open"', "#20e0e0");
      await desktop.click('menuitem "Export"');
      await press('menuitem "As picture"', "#e08020", "As picture");

      await press('button "Ask"', "#20c020", "Ask");
      await press('button "Yes"', "#2040e0", "Yes");

      await desktop.click('cell "Rome"');
      await desktop.type("Größe\n", { into: 'textbox "Name"' });
      await desktop.act("select", "combobox", "Plum");
      await did(...(done.push("row 1", "Größe", "Plum"), done));
      expect(JSON.stringify(await desktop.snapshot())).not.toContain("hunter2");
      await desktop.click('tab "Tree"');
      await desktop.click((await bench.element('treeitem "food"')).ref);
      await desktop.wait('treeitem "food"[selected=true]');

      // A popup that does not fit in the window gets one of its own. On X11 the window fills the screen.
      const { bounds } = await bench.element("window");
      await desktop.click(
        pointIn(bounds!, bounds!.width - (name === "x11" ? 300 : 12), bounds!.height - (name === "x11" ? 100 : 8)),
        { button: "right" },
      );
      await press('menuitem "Refresh"', "#8020e0", "Refresh");
    });
  },
);
