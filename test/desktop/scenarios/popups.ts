import { expect } from "vitest";
import { defaultSuite } from "../../../scripts/lab/root/build.js";
import { launchWitness } from "../../witness/launch.js";
import type { Bench } from "../harness/bench.js";
import { pointIn } from "../harness/picture.js";
import { native, type Scenario } from "../harness/scenario.js";
import {
  activated,
  blue,
  button,
  changed,
  clicked,
  column,
  control,
  green,
  isUse,
  item,
  red,
  row,
} from "../harness/widgets.js";

const popupDesktops = ["sway", "gnome", "kde", "x11-composited"] as const;
const items = ["First", "Second", "Third"].map((id) => item(id));
const menuButton = control("menubutton", "Menu", blue, { items });

/** The point that is given for a control in an open popup. */
async function pointInPopup(bench: Bench, target: string) {
  const { point } = await bench.until(`${target} to be placed exactly`, async () => {
    const { elements } = await bench.desktop.find(target);
    expect(elements, JSON.stringify(elements)).toMatchObject([
      { placement: "exact", point: { x: expect.any(Number) } },
    ]);
    return elements[0];
  });
  return `${point!.x},${point!.y}`;
}

async function clickInPopup(bench: Bench, target: string) {
  return bench.desktop.click(await pointInPopup(bench, target));
}

export const popups: Scenario[] = [
  {
    name: "a menu over a button: the item fires, never the button",
    desktops: [...popupDesktops, "hyprland"],
    toolkits: native,
    onHyprland: ["qt"],
    async run(bench) {
      await bench.show([{ type: "column", children: [menuButton, button("Under", red, { width: 300, height: 200 })] }]);
      const [opener] = await bench.see([blue]);
      await bench.element('button "Under"');
      expect(await bench.desktop.click(pointIn(opener))).toMatchObject({ route: "raw" });
      expect(await clickInPopup(bench, 'menuitem "Second"')).toMatchObject({ element: { name: "Second" } });
      await bench.witness.waitFor(({ event }) => event === "close");
      const log = await bench.log();
      expect(log.filter(isUse)).toEqual([activated("Second")]);
      expect(log.filter(({ event }) => event === "open")).toHaveLength(1);
    },
  },
  {
    name: "a menu button goes raw, and its action opens the menu as a click does",
    desktops: ["sway"],
    toolkits: ["qt", "chromium"],
    async run(bench) {
      await bench.show([menuButton]);
      const opener = pointIn(await bench.expectBox('button "Menu"', blue));
      const logs = [];
      for (const [route, expected] of [
        ["auto", { route: "raw", reason: "needs_input_event" }],
        ["action", { route: "action", warnings: [{ kind: "needs_input_event" }] }],
      ] as const) {
        expect(await bench.desktop.click(opener, { route })).toMatchObject(expected);
        await clickInPopup(bench, 'menuitem "Second"');
        await bench.until("the menu to close", async () => (await bench.desktop.at(opener)).reason !== "popup_open");
        logs.push(await bench.log());
      }
      expect(logs[0].filter(isUse)).toEqual([activated("Second")]);
      expect(logs[1]).toEqual(logs[0]);
    },
  },
  {
    name: "a context menu and a menu bar's menu are placed",
    desktops: popupDesktops,
    toolkits: native,
    async run(bench) {
      const bar = control("menubar", "Bar", undefined, {
        menus: [item("File", { items: [item("Quit"), item("Close")] })],
      });
      await bench.show([bar, control("canvas", "Canvas", blue, { width: 500, height: 200, contextMenu: items })]);
      const [canvas] = await bench.see([blue]);
      expect((await bench.desktop.at(pointIn(canvas))).reason).not.toBe("popup_open");
      await bench.desktop.click(pointIn(canvas, 340, 120), { button: "right" });
      await clickInPopup(bench, 'menuitem "Third"');
      await bench.witness.waitFor(({ id }) => id === "Third");
      await bench.see([blue]);
      await bench.desktop.click('menuitem "File"');
      await clickInPopup(bench, 'menuitem "Quit"');
      await bench.witness.waitFor(({ id }) => id === "Quit");
      expect((await bench.log()).filter(({ event }) => event === "activate")).toEqual(["Third", "Quit"].map(activated));
    },
  },
  {
    name: "a popup that a Qt app's first click opens is no window of its own",
    desktops: ["gnome"],
    toolkits: ["qt"],
    async run(bench) {
      await bench.dismiss();
      await bench.use("qt");
      await bench.show([control("popover", "More", blue, { child: button("Inner", green) })]);
      await bench.see([blue]);
      expect(await bench.desktop.click('button "More"')).toMatchObject({ route: "raw", reason: "first_click" });
      await bench.see([green]);
      expect((await bench.desktop.windows()).windows).toHaveLength(1);
      await bench.desktop.key("Escape");
      await bench.witness.waitFor(({ event }) => event === "close");
    },
  },
  {
    name: "a context menu that opens far into its window is placed",
    desktops: ["sway"],
    toolkits: ["gtk3"],
    async run(bench) {
      await bench.show([control("canvas", "Canvas", blue, { width: 640, height: 460, contextMenu: items })]);
      const [canvas] = await bench.see([blue]);
      await bench.desktop.click(pointIn(canvas, 560, 430), { button: "right" });
      await clickInPopup(bench, 'menuitem "Second"');
      expect(await bench.witness.waitFor(({ event }) => event === "activate")).toEqual(activated("Second"));
    },
  },
  {
    name: "a menu bar's title is clicked by name while another's menu is open",
    desktops: ["gnome"],
    // In GTK 4 and Qt, the pointer's arrival opens the menu and the click closes it, so the click is refused.
    toolkits: ["gtk3"],
    async run(bench) {
      const menus = [item("File", { items: [item("Quit")] }), item("Edit", { items: [item("Undo")] })];
      await bench.show([control("menubar", "Bar", undefined, { menus }), button("Below", blue)]);
      await bench.see([blue]);
      await bench.desktop.click('menuitem "Edit"');
      await bench.desktop.wait('menuitem "Undo"');
      await bench.desktop.click('menuitem "File"');
      await clickInPopup(bench, 'menuitem "Quit"');
      await bench.witness.waitFor(({ id }) => id === "Quit");
    },
  },
  {
    name: "the items of a browser's own menu are where a raw click finds them",
    desktops: ["sway"],
    toolkits: ["chromium", "firefox"],
    async run(bench, toolkit) {
      const [opener, newTab] =
        toolkit === "chromium"
          ? ['button[name="Chromium"]', 'menuitem[name^="New tab"]']
          : ['button[name="Firefox"]', 'button[name^="New tab"]'];
      await bench.show([]);
      await bench.picture();
      const tabs = (count: number) =>
        bench.until(`${count} tabs`, async () => (await bench.desktop.find("tab")).elements.length === count);
      for (const edge of ["top", "bottom"]) {
        await bench.desktop.click(pointIn((await bench.element(opener)).bounds!), { route: "raw" });
        // When Firefox first opens its menu, this label comes late and moves the items down.
        if (toolkit === "firefox") await bench.element('button[name*="Sign In"]');
        const { bounds } = await bench.until("the item to be placed exactly", async () => {
          const { elements } = await bench.desktop.find(newTab);
          return elements.find(({ placement }) => placement === "exact");
        });
        await bench.desktop.click(pointIn(bounds!, undefined, edge === "top" ? 2 : bounds!.height - 3), {
          route: "raw",
        });
        await tabs(2);
        await bench.desktop.key("ctrl+w");
        await tabs(1);
      }
    },
  },
  {
    name: "a popover's button is placed, and a click beside the popover only closes it",
    desktops: popupDesktops,
    toolkits: native,
    async run(bench) {
      const popover = control("popover", "Pop", blue, { child: button("Inner", green) });
      await bench.show([row(button("Beside", red), button("Gap"), popover)]);
      const [opener, beside] = await bench.see([blue, red]);
      await bench.desktop.click(pointIn(opener), { route: "raw" });
      await bench.desktop.click(pointIn(await bench.expectBox('button "Inner"', green)));
      await bench.witness.waitFor(({ id }) => id === "Inner");
      expect(await bench.desktop.click(pointIn(beside))).toMatchObject({ route: "raw", reason: "popup_open" });
      await bench.witness.waitFor(({ event }) => event === "close");
    },
  },
  {
    name: "a popup that has no outline is not placed on another thing of its size",
    desktops: ["sway"],
    toolkits: ["qt"],
    async run(bench) {
      const children = [button("Wide", green), button("Narrow", undefined, { width: 60 })];
      const popover = control("popover", "Pop", blue, { child: { ...column(...children), padding: 12 } });
      await bench.show([row(button("Alike", red, { height: 100 }), button("Gap"), popover)]);
      const [opener, alike] = await bench.see([blue, red]);
      await bench.element('button "Alike"');
      await bench.desktop.click(pointIn(opener), { route: "raw" });
      await bench.see([green]);
      expect(await bench.element('button "Wide"')).toMatchObject({ placement: "estimated" });
      expect(await bench.desktop.click(pointIn(alike, 60, 20))).toMatchObject({ route: "raw" });
      await bench.witness.waitFor(({ event }) => event === "close");
      expect(await bench.log()).not.toContainEqual(clicked("Wide"));
    },
  },
  {
    name: "a menu that the screen's edge has pushed aside is placed",
    desktops: ["sway"],
    toolkits: ["qt"],
    async run(bench) {
      const [monitor] = (await bench.desktop.monitors()).monitors;
      await bench.show([menuButton], { x: 100, y: monitor.bounds.height - 140 });
      await bench.element('button "Menu"');
      await bench.desktop.click(pointIn((await bench.see([blue]))[0]));
      // Qt takes a click near the one that opened a menu as a wish to close it.
      await clickInPopup(bench, 'menuitem "First"');
      expect(await bench.witness.waitFor(isUse)).toEqual(activated("First"));
    },
  },
  {
    name: "a menu that opened from a scrolled list is clicked raw, and the list follows the focus",
    desktops: ["sway"],
    toolkits: ["gtk4"],
    async run(bench) {
      const child = column(button("Above"), menuButton, button("Below", undefined, { height: 300 }));
      await bench.show([{ type: "scroll", width: 200, height: 110, child }]);
      const [opener] = await bench.see([blue]);
      await bench.element('button "Above"');
      await bench.desktop.click(pointIn(opener));
      // In GTK 4.18, but not in 4.24, hovering scrolls the list and takes the menu along. A press would race with that.
      await bench.desktop.move(await pointInPopup(bench, 'menuitem "Second"'));
      const shift = defaultSuite() === "sid" ? 0 : -1;
      await bench.until("the list to be where the focus puts it", async () => {
        const [drawn] = await bench.see([blue]);
        return Math.sign(drawn.y - opener.y) === shift;
      });
      expect(await clickInPopup(bench, 'menuitem "Second"')).toMatchObject({ route: "raw", reason: "focus_matters" });
      expect(await bench.witness.waitFor(isUse)).toEqual(activated("Second"));
    },
  },
  {
    name: "a drop-down's row commits its value",
    desktops: popupDesktops,
    toolkits: ["gtk4", "qt"],
    async run(bench) {
      await bench.show([control("dropdown", "Fruit", blue, { options: ["Apple", "Pear", "Plum"] })]);
      await bench.desktop.click(pointIn((await bench.see([blue]))[0]));
      expect(await clickInPopup(bench, 'listitem "Plum"')).toMatchObject({ route: "raw" });
      expect(await bench.witness.waitFor(({ event }) => event === "change")).toEqual(changed("Fruit", "Plum"));
    },
  },
  {
    name: "the menu of a drop-down in a scrolled list is not placed on another thing of its size",
    desktops: ["sway"],
    toolkits: ["gtk3"],
    async run(bench) {
      const fruit = control("dropdown", "Fruit", undefined, { options: ["Apple", "Pear", "Plum"] });
      const list = { type: "scroll", width: 200, height: 200, child: column(fruit) } as const;
      await bench.show([{ type: "row", spacing: 200, children: [button("Alike", blue, { height: 98 }), list] }]);
      await bench.see([blue]);
      await bench.desktop.click('combobox "Fruit"');
      await clickInPopup(bench, 'menuitem "Plum"');
      expect(await bench.witness.waitFor(({ event }) => event === "change")).toEqual(changed("Fruit", "Plum"));
    },
  },
  {
    name: "an option of a page's open drop-down is clicked by name",
    desktops: ["gnome"],
    toolkits: ["firefox"],
    async run(bench) {
      await bench.show([control("dropdown", "Fruit", blue, { options: ["Apple", "Pear", "Plum"] })]);
      await bench.see([blue]);
      await bench.desktop.click('combobox "Fruit"');
      await bench.until("the list to open", async () => (await bench.desktop.find('menuitem "Plum"')).total > 1);
      await bench.desktop.click('menuitem "Plum"');
      await bench.witness.waitFor(({ event }) => event === "change");
      expect(await bench.log()).toEqual([changed("Fruit", "Plum")]);
    },
  },
  {
    name: "a page's open drop-down takes the click from a button beneath it",
    desktops: ["sway"],
    toolkits: ["chromium"],
    async run(bench) {
      const fruit = control("dropdown", "Fruit", blue, { options: ["Apple", "Pear", "Plum"] });
      await bench.show([{ type: "column", children: [fruit, button("Under", red, { width: 300, height: 200 })] }]);
      const under = await bench.expectBox('button "Under"', red);
      await bench.desktop.click(pointIn((await bench.see([blue]))[0]));
      const plum = await bench.until("the list to open", async () => {
        const [drawn] = await bench.see([blue]);
        const option = await bench.element('menuitem "Plum"');
        return drawn.y + drawn.height > under.y + 40 && option.point && option;
      });
      // Its box is only as wide as its text.
      expect(plum.placement).toBe("estimated");
      const result = await bench.desktop.click(`${plum.point!.x},${plum.point!.y}`);
      expect(result).toMatchObject({ route: "raw", reason: "popup_open" });
      await bench.witness.waitFor(({ event }) => event === "change");
      expect(await bench.log()).toEqual([changed("Fruit", "Plum")]);
    },
  },
  {
    name: "another app's menu that overhangs its window takes the click",
    desktops: popupDesktops,
    toolkits: ["qt"],
    async run(bench) {
      await bench.show([button("Under", red, { width: 600, height: 400 })]);
      const spec = { title: "Other", width: 120, height: 40, root: menuButton };
      const other = await launchWitness(bench.lab, "gtk4", spec);
      try {
        await bench.lab.arrange("Other", { x: 200, y: 200 });
        await bench.desktop.click(pointIn((await bench.see([blue]))[0]));
        await clickInPopup(bench, 'menuitem "Third"');
        await other.waitFor(({ id }) => id === "Third");
      } finally {
        await other.stop();
      }
      expect(await bench.log()).toEqual([]);
    },
  },
];
