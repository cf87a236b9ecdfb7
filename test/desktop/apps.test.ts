import { expect, test } from "vitest";
import { apps } from "../../scripts/survey/subjects/apps.js";
import { freshHome, home } from "../../scripts/survey/subjects/home.js";
import { open } from "./harness/bench.js";
import { pointIn } from "./harness/picture.js";
import { placed } from "./scenarios/placement.js";

test.for(["sway", "gnome"] as const)(
  "on %s, the edges of GNOME Calculator's keys belong to those keys",
  async (name) => {
    const bench = await open(name);
    await bench.lab.start("gnome-calculator");
    await bench.lab.arrange("Calculator", { x: 100, y: 80, width: 460, height: 620 });
    const { bounds, placement } = await bench.element('button "5"');
    expect(placement).toBe("exact");
    const box = bounds!;
    const edges = [
      pointIn(box, 1),
      pointIn(box, box.width - 2),
      pointIn(box, undefined, 1),
      pointIn(box, undefined, box.height - 2),
    ];
    for (const point of edges) await bench.desktop.click(point, { route: "raw" });
    // Its display is a field, and has the focus.
    expect(await bench.desktop.at(pointIn(box))).toMatchObject({ route: "raw", reason: "focus_matters" });
    await bench.desktop.click(pointIn(box), { route: "action" });
    const shown = async () => (await bench.desktop.find("textbox")).elements.map(({ value }) => value);
    await expect.poll(shown, { timeout: bench.lab.patienceMs }).toContain("55555");
  },
);

test("a double click on a folder in Files opens it, once", async () => {
  const bench = await open("sway");
  await bench.lab.run("mkdir", ["-p", "Outer/Middle/Inner"]);
  await bench.lab.start("nautilus", ["--new-window", "Outer"]);
  await bench.lab.arrange("Outer", "tiled");
  const { point } = await bench.element('cell "Middle"');
  const result = await bench.desktop.click(`${point!.x},${point!.y}`, { count: 2 });
  expect(result).toMatchObject({ route: "raw", reason: "multiple_clicks" });
  await bench.element('cell "Inner"');
  expect((await bench.desktop.windows()).windows).toMatchObject([{ title: "Middle" }]);
});

test("a button in a Qt dock, which counts from an origin of its own, is where a raw click finds it", async () => {
  const bench = await open("sway");
  await bench.lab.start("featherpad", ["--standalone", "notes.txt"]);
  await bench.lab.arrange("/home/lab/notes.txt", { x: 90, y: 50, width: 1100, height: 720 });
  await bench.desktop.click('button "replac"');
  await bench.desktop.click('button "Float"', { route: "raw" });
  await expect.poll(async () => (await bench.desktop.windows()).total, { timeout: bench.lab.patienceMs }).toBe(2);
});

test("a menu that was pushed back to the screen's edge has its items where a raw click finds them", async () => {
  const bench = await open("sway");
  await bench.setMonitors([{ width: 1920, height: 1080, scale: 1.25 }]);
  await bench.lab.start("gtk4-widget-factory", [], { env: { GTK_MEDIA: "none" } });
  await bench.lab.arrange("GTK Widget Factory", "tiled");
  // The menu's button has no name, and GTK's versions differ in how many of the window's buttons follow it.
  const opener = await bench.until("the header bar", async () => {
    const { elements } = await bench.desktop.find("button", { limit: 200 });
    const isTopRight = ({ x, y }: { x: number; y: number }) => x > 1300 && y < 70;
    return elements.find(({ point }) => point && isTopRight(point))?.point;
  });
  const opened = async () => {
    await bench.until("the menu to be closed", async () => (await bench.desktop.find("menu")).elements.length === 0);
    await bench.desktop.click(`${opener.x},${opener.y}`, { route: "raw" });
    return bench.until("the item to be placed exactly", async () => {
      const { elements } = await bench.desktop.find('menuitemcheckbox "Transition Pages"');
      return elements.find(({ placement }) => placement === "exact");
    });
  };
  let item = await opened();
  for (const down of [2, item.bounds!.height - 3]) {
    const checked = item.states.includes("checked");
    await bench.desktop.click(pointIn(item.bounds!, undefined, down), { route: "raw" });
    item = await opened();
    expect(item.states.includes("checked")).toBe(!checked);
  }
});

test("a drop-down's row is not placed on a button of its size above the list", async () => {
  const bench = await open("sway");
  await bench.setMonitors([{ width: 1920, height: 1080, scale: 1.25 }]);
  await bench.lab.start("gtk3-widget-factory");
  await bench.lab.arrange("gtk3-widget-factory", "tiled");
  const opener = await bench.until("the drop-down", async () => {
    const { element } = await bench.desktop.at("473,275");
    return element?.placement === "exact" && element.bounds!.height < 40 && element;
  });
  await bench.desktop.click(pointIn(opener.bounds!), { route: "raw" });
  const { bounds, placement } = await bench.until("the open list", async () => {
    await bench.picture();
    return (await bench.desktop.find('menuitem "Andrea"')).elements.find((row) => row.bounds !== null);
  });
  // GTK 3 lays the chosen row over the drop-down.
  expect(placement === "estimated" || Math.abs(bounds!.y - opener.bounds!.y) <= 6, JSON.stringify(bounds)).toBe(true);
});

test("in the dark style, the items of Files' menu are placed", async () => {
  const bench = await open("sway");
  await bench.lab.start("nautilus", ["--new-window"], { env: { ADW_DEBUG_COLOR_SCHEME: "prefer-dark" } });
  await bench.lab.arrange("Home", "tiled");
  const opener = await bench.until("the menu's button", async () =>
    (await bench.desktop.find('button "Main Menu"')).elements.find(({ bounds }) => bounds !== null),
  );
  await bench.desktop.click(pointIn(opener.bounds!), { route: "raw" });
  const { bounds } = await bench.until("the item to be placed exactly", async () =>
    (await bench.desktop.find('menuitem "New Window"')).elements.find(({ placement }) => placement === "exact"),
  );
  await bench.desktop.click(pointIn(bounds!, undefined, bounds!.height - 3), { route: "raw" });
  await expect.poll(async () => (await bench.desktop.windows()).total, { timeout: bench.lab.patienceMs }).toBe(2);
});

test("a tooltip of GTK 4's does not pass for the button in its window's corner", async () => {
  const bench = await open("sway");
  const { desktop, lab } = bench;
  await lab.start("gnome-text-editor", ["--standalone"]);
  await lab.arrange("New Document", { x: 100, y: 80, width: 800, height: 500 });
  await expect
    .poll(
      async () => {
        const [tooltip] = (await desktop.find('label "Main Menu"')).elements;
        if (!tooltip) await desktop.move('button "Main Menu"');
        const { bounds } = await bench.element('button "Open"');
        return tooltip && bounds && [tooltip, (await desktop.at(pointIn(bounds, 20))).element];
      },
      // A tooltip comes once the pointer has rested for half a second.
      { timeout: lab.patienceMs, interval: 700 },
    )
    .toMatchObject([{ placement: "estimated" }, { role: "button", name: "Open" }]);
});

test("a click in Writer's toolbar tells of the menu that it opens", async () => {
  const bench = await open("sway");
  const { desktop, lab } = bench;
  const { command, files = {}, env } = apps.writer;
  await freshHome(lab, files);
  const [program, ...args] = command.replaceAll("~", home).split(" ");
  await lab.start(program, args, { env: { HOME: home, ...env } });
  const document = async () => (await desktop.windows()).windows.find(({ title }) => title.includes("Writer"));
  await lab.arrange((await bench.until("Writer's window", document)).title, "tiled");
  const { changes } = await desktop.click((await bench.element('button "Field"')).ref);
  expect(changes[0]).toMatchObject({ kind: "appeared", element: { name: "Page Number" } });
});

test("in GNOME's physical layout mode at scale 2, buttons are placed", async () => {
  const bench = await open("gnome", { layoutMode: "physical", virtualMonitors: [{ width: 2000, height: 1400 }] });
  await bench.setMonitors([{ width: 2000, height: 1400, scale: 2 }]);
  for (const toolkit of ["gtk3", "gtk4", "qt", "chromium"] as const) {
    await bench.use(toolkit);
    await placed({ x: 100, y: 100, width: 1400, height: 1000 })(bench);
  }
  expect(await bench.desktop.monitors()).toMatchObject({ monitors: [{ bounds: { width: 2000 } }] });
});
