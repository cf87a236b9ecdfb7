import sharp from "sharp";
import { expect, test } from "vitest";
import { quietOffice } from "../../src/toolkits/first-run.js";
import { type Bench, open } from "./harness/bench.js";
import { Picture, pointIn } from "./harness/picture.js";
import { button, red } from "./harness/widgets.js";

const denied = { kind: "permission_denied", sent: "no" };

const exists = (bench: Bench, path: string) =>
  bench.until(`${path} to exist`, async () => (await bench.lab.run("test", ["-d", path])).exitCode === 0);

test("on GNOME, a folder is made in Files by pixels and renamed by names, and force leaves the desktop running", async () => {
  const bench = await open("gnome");
  const { desktop, lab } = bench;
  await lab.run("mkdir", ["Anchor"]);
  await desktop.open("Files");
  await lab.arrange("Home", { x: 100, y: 80, width: 1000, height: 700 });
  const clickPixel = async (role: string, name: string) => {
    const { point } = await bench.until(`${name} to have its place`, async () => {
      await bench.picture();
      return (await desktop.find(`${role} "${name}"`)).elements.find(
        (each) => each.point && !each.states.includes("disabled"),
      );
    });
    const { element } = await desktop.click(`${point!.x},${point!.y}`);
    expect(element).toMatchObject({ role, name: expect.stringContaining(name) });
  };
  await clickPixel("button", "Current Folder Menu");
  await clickPixel("menuitem", "New Folder");
  await clickPixel("textbox", "Folder Name");
  expect(await desktop.type("Drafts")).toMatchObject({ effect: "confirmed" });
  await clickPixel("button", "Create");
  await exists(bench, "Drafts");

  await desktop.act("show-menu", 'cell "Drafts"');
  await desktop.click('menuitem "Rename"');
  await desktop.type("Letters", { into: "textbox[value=Drafts]", replace: true });
  await desktop.click('button "Rename"');
  await exists(bench, "Letters");

  // Stopped, it cannot close when it is asked to.
  const { pid } = (await desktop.windows()).windows[0];
  expect((await lab.run("ps", ["-o", "comm=", String(pid)])).stdout.trim()).toBe("nautilus");
  await lab.run("kill", ["-STOP", String(pid)]);
  expect(await desktop.close("Files", { force: true })).toMatchObject({
    effect: "confirmed",
    warnings: [{ kind: "killed" }],
  });
  expect((await desktop.open("Files")).window).toMatchObject({ app: "org.gnome.Nautilus" });
});

test("on GNOME, a denied editor is off limits by each of its names, in pictures and in the overview", async () => {
  const bench = await open("gnome");
  const { desktop, lab } = bench;
  const { window } = await desktop.open("Text Editor");
  const code = "if a:\n    b\n    c";
  expect(await desktop.type(code)).toMatchObject({ effect: "unverified", warnings: [{ kind: "text_differs" }] });
  expect(await desktop.type(code, { into: "textbox", replace: true })).toMatchObject({ effect: "confirmed" });

  for (const name of ["gnome-text-editor", "Text Editor", "TextEditor"]) {
    const guarded = await lab.connect({ denyApps: [name] });
    await expect(guarded.read("textbox")).rejects.toMatchObject(denied);
    await expect(guarded.type("x")).rejects.toMatchObject(denied);
    expect(await guarded.windows()).toEqual({
      windows: [expect.objectContaining({ title: "", denied: true })],
      total: 1,
      truncated: false,
    });
  }
  const guarded = await lab.connect({ denyApps: ["Text Editor"] });
  const { path, warnings } = await guarded.screenshot("/tmp/denied.png");
  const { x: left, y: top, width, height } = (await desktop.windows()).windows[0].bounds!;
  const inside = await sharp(await lab.readFile(path))
    .extract({ left, top, width, height })
    .removeAlpha()
    .raw()
    .toBuffer();
  expect([new Set(inside), warnings]).toEqual([new Set([0]), [expect.objectContaining({ kind: "blanked" })]]);

  await bench.use("qt");
  await bench.breakIn();
  await bench.show([button("Save", red)]);
  const allowing = await lab.connect({ allowApps: [(await desktop.windows()).windows[0].app] });
  for (const leave of [
    () => guarded.key("Escape"),
    () => allowing.key("Escape"),
    () => allowing.act("activate", 'window "Witness"'),
  ]) {
    await guarded.key("super");
    await expect
      .poll(() => guarded.at("800,500").catch((error) => error.message), { timeout: lab.patienceMs })
      .toMatch(/showing all windows/);
    await expect(guarded.click("800,500")).rejects.toMatchObject(denied);
    await leave();
    await bench.until("the overview to end", () =>
      allowing.at('button "Save"').then(({ route }) => route === "action"),
    );
  }
  expect((await desktop.windows()).windows.map(({ id }) => id)).toContain(window!.id);
});

test("denying Chromium denies its web apps", async () => {
  const bench = await open("sway");
  await bench.use("chromium-app");
  await bench.show([button("Pay", red)]);
  const point = pointIn(await bench.expectBox('button "Pay"', red));
  const guarded = await bench.lab.connect({ denyApps: ["chromium"] });
  await expect(guarded.click(point)).rejects.toMatchObject(denied);
  await expect(guarded.find("button")).rejects.toMatchObject(denied);
  const { path } = await guarded.screenshot("/tmp/denied.png");
  expect((await Picture.of(await bench.lab.readFile(path))).boxOf(red)).toBeNull();
  expect(await bench.log()).toEqual([]);
});

test.for(["sway", "x11-composited"] as const)(
  "on %s, a cell of Calc gets the text that was typed, no completion, and no other cell changes",
  async (name) => {
    const bench = await open(name);
    const { desktop, lab } = bench;
    await lab.writeFile(`/home/lab/.config/${quietOffice.path}`, quietOffice.text);
    await lab.start("localc", ["--norestore", "--nologo"]);
    await desktop.wait('cell "A1"', { timeoutMs: 120_000 });
    // xfwm4 does not give LibreOffice 26.8 the keyboard when it opens.
    await desktop.act("activate", 'window "Calc"');
    await desktop.type("Apple pie\n");
    await desktop.type("Apple\n");
    await expect.poll(async () => (await desktop.read('cell "A2"')).text, { timeout: lab.patienceMs }).toBe("Apple");

    await desktop.type("Fig\nPear\n");
    for (const [cell, text, replace] of [
      ["A3", "Café", true],
      ["A4", "", true],
      ["A2", " juice", false],
      ["C7", "9", false],
    ])
      expect(await desktop.type(text, { into: `cell "${cell}"`, replace })).toMatchObject({ effect: "confirmed" });
    await expect(desktop.type("x", { replace: true })).rejects.toMatchObject({
      kind: "text_not_supported",
      sent: "no",
    });
    const texts = ["A1", "A2", "A3", "A4", "C7"].map(async (cell) => (await desktop.read(`cell "${cell}"`)).text);
    expect(await Promise.all(texts)).toEqual(["Apple pie", "Apple juice", "Café", "", "9"]);

    const { changes } = await desktop.click('cell "D2"');
    expect(changes).toContainEqual(expect.objectContaining({ element: expect.objectContaining({ value: "D2" }) }));

    expect(await desktop.find('menubar > menuitem "Styles"')).toMatchObject({ total: 1 });

    // Its question about unsaved work has another app id.
    expect(await desktop.close("libreoffice-calc", { force: true })).toMatchObject({ warnings: [{ kind: "killed" }] });
  },
);
