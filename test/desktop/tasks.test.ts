import { afterAll, beforeAll, expect, test } from "vitest";
import { inside, type Lab, startLab } from "../../scripts/lab/index.js";
import type { Connection } from "../../src/index.js";
import { refused } from "./scenarios/refusals.js";

// Whole tasks in real apps, by names alone. The judges are the files that they leave, and what they show.
let lab: Lab;
let desktop: Connection;
beforeAll(async () => {
  lab = await startLab("sway");
  desktop = await lab.connect({}, { env: { TRUEPOINT_TIMEOUT: `${lab.patienceMs}ms` } });
});
afterAll(() => lab?.stop());

const shell = async (script: string) => (await lab.run("sh", ["-c", script])).stdout;
const eventually = (script: string) => expect.poll(() => shell(script), { timeout: lab.patienceMs, interval: 100 });
const apps = async () => (await desktop.apps()).apps.map(({ name }) => name);

async function install(id: string, ...lines: string[]) {
  await shell("mkdir -p ~/.local/share/applications");
  const entry = ["[Desktop Entry]", "Type=Application", ...lines, ""].join("\n");
  await lab.writeFile(`${inside.home}/.local/share/applications/${id}.desktop`, entry);
}

test("a sum in GNOME Calculator, which is ready as soon as it is open", async () => {
  const { window } = await desktop.open("Calculator");
  expect(await desktop.find('button "="', { window: window!.id })).toMatchObject({ total: 1 });
  for (const name of "12+30=") await desktop.act("press", `button "${name}"`);
  await desktop.wait("textbox[editable=true]", { text: "42" });
  expect(await desktop.open("org.gnome.Calculator")).toMatchObject({
    window: { id: window!.id },
    warnings: [{ kind: "already_open" }],
  });
  expect(await desktop.close("calculator")).toMatchObject({ effect: "confirmed", warnings: [] });
  expect(await apps()).toEqual([]);
});

test("a file is renamed in Nautilus", async () => {
  await shell("echo kept > ~/draft.txt");
  await desktop.open("Files");
  expect(await desktop.act("select", 'cell "draft.txt"')).toMatchObject({ effect: "confirmed" });
  await desktop.act("show-menu", 'cell "draft.txt"');
  await desktop.act("press", 'menuitem "Rename"');
  await desktop.type("Größe 2.txt", { into: 'textbox "Filename"', replace: true });
  await desktop.act("press", 'button "Rename"');
  await eventually('cat ~/"Größe 2.txt" ~/draft.txt').toBe("kept\n");
  await desktop.close("Files");
});

test("a change of Nautilus's view selects no file, as after a real click", async () => {
  const changeView = async (shown: string) => {
    const { elements } = await desktop.find('button "View"');
    const toggle = elements.find(({ states }) => !states.includes("haspopup"))!;
    expect(await desktop.click(toggle.ref)).toMatchObject({ route: "raw", reason: "focus_matters" });
    await desktop.wait(shown);
  };
  await shell("touch ~/unselected.txt");
  await desktop.open("Files");
  await desktop.click('cell "unselected.txt"');
  await desktop.key("ctrl+shift+a");
  await desktop.wait("cell[selected=true]", { until: "gone" });
  await changeView('row "unselected.txt"');
  expect(await desktop.find("row[selected=true]")).toMatchObject({ total: 0 });
  await desktop.key("ctrl+2");
  await desktop.wait('row "unselected.txt"', { until: "gone" });

  // An empty folder leaves the focus on the view itself.
  await desktop.click('listitem "Open Trash"');
  await desktop.wait('text "Trash is Empty"');
  await desktop.click('listitem "Open Personal Folder"');
  await desktop.wait('cell "unselected.txt"');
  await changeView('row "unselected.txt"');
  expect(await desktop.find("row[selected=true]")).toMatchObject({ total: 0 });
  await desktop.close("Files");
});

test("a local page is loaded through Chromium's address bar, and a link on it followed", async () => {
  await lab.writeFile(
    "/tmp/first.html",
    '<title>First</title><p style="height:3000px">Top</p><a href="second.html">Onward</a>',
  );
  await lab.writeFile("/tmp/second.html", "<title>Second</title><h1>Arrived safely</h1>");
  const flags =
    "--no-sandbox --no-first-run --ozone-platform=wayland --disable-gpu --password-store=basic --force-renderer-accessibility";
  await install("browser", "Name=Test Browser", `Exec=chromium ${flags} --user-data-dir=/tmp/browser about:blank`);
  await desktop.open("test browser");
  const typed = await desktop.type("file:///tmp/first.html\n", { into: 'textbox "Address"', replace: true });
  expect(typed).toMatchObject({ method: "typed" });
  await desktop.act("press", 'link "Onward"');
  expect(await desktop.read('heading "Arrived"')).toMatchObject({ text: "Arrived safely" });
  await desktop.close("chromium");
});

test("a text is saved through its dialog, and unsaved work is lost only by force", async () => {
  const { window } = await desktop.open("featherpad");
  await desktop.type("Dear diary,\n你好", { into: "textbox:nth(1)" });
  await desktop.act("press", 'button "Save"');
  await desktop.type("/tmp/diary.txt", { into: 'textbox "File name"', replace: true });
  await desktop.key("Return");
  await eventually("cat /tmp/diary.txt").toMatch(/^Dear diary,\n你好\n?$/);

  await desktop.wait('textbox "File name"', { until: "gone" });
  await desktop.type(" more", { into: "textbox:nth(1)" });
  await expect(desktop.close("featherpad", { timeoutMs: 300 })).rejects.toMatchObject({ kind: "timeout", sent: "yes" });
  await desktop.wait('button "Discard"');
  await shell(`kill -STOP ${window!.pid}`);
  expect(await desktop.close("featherpad", { force: true, timeoutMs: 0 })).toMatchObject({
    via: "SIGKILL",
    warnings: [{ kind: "killed" }],
  });
  expect(await apps()).toEqual([]);
});

test("open and close refuse what is missing, ambiguous, or the caller's own terminal", async () => {
  await install("broken", "Name=Broken", "Exec=no-such-program");
  await expect(desktop.open("rm -rf /tmp/x")).rejects.toMatchObject(refused("no_match"));
  await expect(desktop.open("broken")).rejects.toMatchObject({ kind: "platform" });
  await expect(desktop.close("calculator")).rejects.toMatchObject(refused("no_match"));

  const script =
    "until truepoint apps | grep -q own; do sleep 0.1; done; truepoint close own --force --json > /tmp/own.json; cat";
  await lab.start("foot", ["--app-id=own", "sh", "-c", script]);
  await eventually("cat /tmp/own.json").toContain('"kind":"permission_denied"');
  const other = await lab.start("foot", ["--app-id=own", "cat"]);
  await expect.poll(apps, { timeout: lab.patienceMs }).toEqual(["own", "own"]);
  await expect(desktop.close("own")).rejects.toMatchObject(refused("ambiguous_target"));
  await desktop.close("own", { pid: other.pid });
  await desktop.close("own");
});
