import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { type Lab, startLab } from "../../scripts/lab/index.js";
import { omarchyFiles, omarchyFolder } from "../../scripts/lab/omarchy-files.js";

describe.each(["sway", "gnome"] as const)("on %s", (name) => {
  let lab: Lab;
  const sh = (script: string) => lab.run("sh", ["-ec", script]);
  const truepoint = async (...args: string[]) => JSON.parse((await lab.run("truepoint", [...args, "--json"])).stdout);
  const open = (...args: string[]) => truepoint("open", ...args, "--timeout", `${lab.patienceMs}ms`);

  beforeAll(async () => void (lab = await startLab(name)));
  afterAll(() => lab?.stop());

  test.for([
    ["Files", 'button "Main Menu"'],
    ["LibreOffice Calc", "button"],
  ])("open of %s returns at a window whose controls are there at once", async ([app, control]) => {
    const { window } = await open(app);
    expect(window).toMatchObject({ visible: true });
    expect((await truepoint("find", control, "--window", window.id)).total).toBeGreaterThan(0);
    await lab.run("kill", ["-9", String(window.pid)]);
  });

  test("a path opens in the default app, and a second file in the window that is there", async () => {
    await sh(`echo first > 'a #1 ü.txt'; echo second > b.txt; gio mime text/plain org.gnome.TextEditor.desktop`);
    const { window } = await open("--uri", "a #1 ü.txt");
    expect(await truepoint("wait", "textbox", "--text", "first", "--window", window.id)).toHaveProperty("element");
    expect(await open("Text Editor", "--uri", "b.txt")).toMatchObject({ window: { id: window.id } });
    expect(await truepoint("wait", "textbox", "--text", "second", "--window", window.id)).toHaveProperty("element");
    await truepoint("close", window.app, "--force");
  });

  if (name === "sway")
    test("an address reaches its default app whole, unless that app is denied", async () => {
      const entry = ["[Desktop Entry]", "Type=Application", "Name=Viewer", "MimeType=x-scheme-handler/https;"];
      await sh("mkdir -p .local/share/applications");
      await lab.writeFile(
        "/home/lab/.local/share/applications/viewer.desktop",
        [...entry, "Exec=foot --app-id viewer --title %u sleep 600"].join("\n"),
      );
      await sh("gio mime x-scheme-handler/https viewer.desktop");
      const uri = "https://example.invalid/a%20b?q=$(x);y&z=%25#part";
      const guarded = await lab.connect({ denyApps: ["viewer"] });
      await expect(guarded.open({ uri })).rejects.toMatchObject({ kind: "permission_denied", sent: "no" });
      expect(await open("--uri", uri)).toMatchObject({ window: { app: "viewer", title: uri } });
      await truepoint("close", "viewer");
    });

  if (name === "sway")
    test("Omarchy's web apps and terminal apps are each opened once, and then focused", async () => {
      for (const [path, text] of Object.entries(omarchyFiles)) await lab.writeFile(path, text);
      await sh(`
        chmod +x ${omarchyFolder}/bin/*; mkdir -p .local/share/applications; cd ${omarchyFolder}/share/applications
        for each in *; do sed 's|^Exec=|&${omarchyFolder}/bin/|' $each > ~/.local/share/applications/$each; done`);
      const opened = [];
      for (const app of ["Maps", "X", "Notes", "Monitor"]) opened.push([app, (await open(app)).window]);
      for (const [app, { id }] of opened) expect(await open(app)).toMatchObject({ via: "activate", window: { id } });
      expect(new Set(opened.map(([, { id }]) => id)).size).toBe(4);
      expect(await truepoint("type", "你好\n", "--window", opened[2][1].id)).toMatchObject({ method: "pasted" });
      const notes = async () => String(await lab.readFile(`${omarchyFolder}/notes`));
      await expect.poll(notes, { timeout: lab.patienceMs }).toBe("你好\n");
      const { error } = await truepoint("find", "button", "--window", opened[2][1].id);
      expect(error.fix).toMatch(/^This terminal has no tree/);
      await lab.run(
        "kill",
        opened.map(([, { pid }]) => String(pid)),
      );
    });

  if (name === "sway")
    test("programs, scripts and desktop entries are refused, whatever their names", async () => {
      await sh(`
      cp /bin/true program.txt; printf '#!/bin/sh\\n' > shebang.txt; echo true > a.sh; echo pass > a.py
      printf '[Desktop Entry]\\nExec=true\\n' | tee a.desktop > entry.txt; ln -sf a.sh link.txt
      echo true > plain; chmod +x plain; rm -f pipe; mkfifo pipe`);
      for (const file of [
        "program.txt",
        "shebang.txt",
        "a.sh",
        "a.py",
        "a.desktop",
        "entry.txt",
        "link.txt",
        "plain",
      ]) {
        const { error } = await open("Text Editor", "--uri", file);
        expect(error, file).toMatchObject({ kind: "permission_denied", sent: "no" });
      }
      for (const file of ["pipe", "missing"]) expect((await open("--uri", file)).error.kind).toBe("no_match");
    });
});
