import { afterAll, beforeAll, expect, test } from "vitest";
import { startLab } from "../../scripts/lab/index.js";
import { Bench } from "./harness/bench.js";
import { edgeError } from "./harness/picture.js";
import { withScript } from "./harness/scripts.js";
import { red } from "./harness/widgets.js";

let bench: Bench;
beforeAll(async () => {
  const lab = await startLab("sway");
  bench = new Bench(lab, await lab.connect());
  await bench.setScale(1.25);
});
afterAll(() => bench?.lab.stop());

const obscured = { kind: "obscured", sent: "no" };

test("Qt Quick's controls get what a click gives them, and nothing fires behind its modal popup", () =>
  withScript(bench, ["quick.py"], "Quick", async (did) => {
    const { desktop } = bench;
    const { ref } = await bench.element('button "Behind"');
    // The first click goes raw whatever the control.
    for (const target of ['button "Behind"', 'checkbox "Wi-Fi"', 'checkbox "Wrap"', 'button "Tile"', 'button "Ask"'])
      expect(await desktop.click(target)).toMatchObject({ route: "raw" });
    await did("Behind", "Wi-Fi", "Wrap", "Tile", "Ask");
    await expect(desktop.click(ref)).rejects.toMatchObject(obscured);
    await desktop.click('button "Done"');
    await did("Behind", "Wi-Fi", "Wrap", "Tile", "Ask", "Done");
  }));

test("a text that Qt Quick does not announce is told all the same", () =>
  withScript(bench, ["quick.py"], "Quick", async () => {
    const { changes } = await bench.desktop.click((await bench.element('button "Behind"')).ref);
    expect(changes).toContainEqual(expect.objectContaining({ element: expect.objectContaining({ value: "47" }) }));
  }));

test("a GTK 3 switch is told once it has slid, and a click beside a new menu closes that and says so", () =>
  withScript(bench, ["dialogs.py", "gtk3"], "Questions", async () => {
    const { desktop } = bench;
    for (const state of ["checked", "unchecked"])
      expect((await desktop.click('button "Loud"')).element?.states).toContain(state);
    const { point } = await bench.element('button "Ask"');
    await desktop.click('menuitem "File"');
    expect((await desktop.click(point!)).changes).toContainEqual(expect.objectContaining({ kind: "went" }));
  }));

test("a GTK 3 notebook that hides its tabs has none, and a bar's menu is told once", () =>
  withScript(bench, ["dialogs.py", "gtk3"], "Questions", async () => {
    await bench.element('button "Ask"');
    expect((await bench.desktop.find("tab")).total).toBe(0);
    const { changes } = await bench.desktop.click('menuitem "File"');
    const { bounds } = await bench.element('menuitem "New"');
    expect(changes.filter(({ kind }) => kind === "appeared")).toMatchObject([{ element: { name: "New", bounds } }]);
  }));

test("nothing fires behind libadwaita's alert", () =>
  withScript(bench, ["dialogs.py", "adwaita"], "Questions", async (did) => {
    const { desktop } = bench;
    const { ref } = await bench.element('button "Behind"');
    await desktop.click('button "Ask"');
    await desktop.wait('button "OK"');
    expect((await bench.element('alert "Sure"')).states).toContain("modal");
    expect((await desktop.find('button "Behind"')).total).toBe(0);
    await expect(desktop.click(ref)).rejects.toMatchObject(obscured);
    await desktop.click('button "OK"');
    await did("Ask", "OK");
  }));

test("a GTK 3 expander with room to spare is clicked on its title", () =>
  withScript(bench, ["dialogs.py", "gtk3"], "Questions", async (did) => {
    await bench.desktop.click('button "More"');
    await did("More");
  }));

test("a GTK 3 button behind its app's menu is obscured, and no handler's dialog freezes the app", () =>
  withScript(bench, ["dialogs.py", "gtk3"], "Questions", async (did) => {
    const { desktop } = bench;
    await desktop.click('menuitem "File"');
    await desktop.wait('menuitem "New"');
    await expect(desktop.click('button "Ask"')).rejects.toMatchObject(obscured);
    await desktop.key("Escape");
    await bench.until("the menu to close", async () => (await desktop.at('button "Ask"')).reason === "may_deadlock");

    const expected: string[] = [];
    for (const ask of [
      () => desktop.act("select", "combobox", "Erase"),
      () => desktop.click('button "Ask"', { route: "action" }),
    ]) {
      await ask();
      await desktop.wait('button "OK"');
      // A key is what would freeze it for good.
      await desktop.key("shift");
      await desktop.click('button "OK"');
      expected.push("Ask", "OK");
      await did(...expected);
    }
  }));

test("the rows of a Qt list that are out of view are counted, and can be pressed", () =>
  withScript(bench, ["lists.py", "qt", "150"], "Rows", async (did) => {
    await bench.desktop.wait('listitem "Row 3"');
    expect(await bench.desktop.extract("listitem")).toMatchObject({ total: 150, truncated: false });
    await bench.desktop.act("press", 'listitem "Row 140"');
    await did("Row 140");
  }));

test.for(["qt", "gtk3", "gtk4"])(
  "of 2,001 rows in %s, those in view are there, and the rest are said to be missing until an act scrolls to them",
  (toolkit) =>
    withScript(bench, ["lists.py", toolkit, "2001"], "Rows", async (did) => {
      const { desktop } = bench;
      await desktop.wait('text "Row 20"');
      await desktop.click('text "Row 3"');
      await did("Row 3");
      const missing = { truncated: true, warnings: [{ kind: "rows_out_of_view" }] };
      expect(await desktop.read("window")).toMatchObject({ text: expect.stringContaining("Row 20"), ...missing });
      expect(await desktop.extract(toolkit === "gtk3" ? "cell" : "listitem")).toMatchObject(missing);
      for (const target of ['text "Row 3"', 'text "Row 1500"'])
        await expect(desktop.wait(target, { until: "gone", timeoutMs: 0 })).rejects.toMatchObject({ kind: "timeout" });
      await desktop.wait("dialog", { until: "gone" });

      const patient = { timeoutMs: bench.lab.patienceMs };
      const far = toolkit === "gtk4" ? "Row 400" : "Row 1500";
      await desktop.click(`text "${far}"`, patient);
      await did("Row 3", far);
      if (toolkit === "gtk4") return;
      const table = toolkit === "qt" ? "list" : "table";
      expect(await desktop.read(table, { range: "A2000:B2100" })).toMatchObject({
        rows: [["Row 1999"], ["Row 2000"]],
        range: "A2000:A2001",
      });
      await desktop.click('text "Row 15"', patient);
      await did("Row 3", far, "Row 15");
      await expect(desktop.click('text "Row 9999"', { timeoutMs: 0 })).rejects.toMatchObject({
        kind: "no_match",
        sent: "no",
      });
    }),
);

test("Chromium's second start in the same tile has no exact box in the wrong place", async () => {
  const { lab, desktop } = bench;
  const page = `data:text/html,<title>Again</title><button style="margin:99px;border:0;background:rgb(255,0,0)">Far</button>`;
  const flags = ["--ozone-platform=wayland", "--force-renderer-accessibility", "--no-sandbox", "--no-first-run"];
  for (const start of ["first", "second"]) {
    const args = [...flags, "--disable-gpu", "--password-store=basic", "--user-data-dir=/tmp/again", page];
    const browser = await lab.start("chromium", args);
    await bench.until(`the button's box at the ${start} start`, async () => {
      const [drawn] = await bench.see([red]);
      const { bounds, placement } = await bench.element('button "Far"');
      return edgeError(bounds!, drawn) <= (placement === "exact" ? 2 : 4);
    });
    // It saves its size only when it is closed in the ordinary way.
    await desktop.close("chromium");
    await bench.until("it to end", async () => (await lab.run("kill", ["-0", String(browser.pid)])).exitCode !== 0);
  }
});
