import { expect, test } from "vitest";
import { button, greysIn, kindsOf, refused } from "../../memory/helpers.js";
import { widget } from "../../memory/widget.js";
import { World } from "../../memory/world.js";

const secretGrey = 222;

function withEditor() {
  const world = new World();
  world.install("org.gnome.TextEditor", "Name=Text Editor", "Name[de]=Texteditor", "Exec=gnome-text-editor %U");
  world.open(world.start("notes"), { box: [200, 0, 200, 200] }, [button("Save")]);
  const field = widget("textbox", "Diary", { box: [10, 10, 100, 100], text: "my secret", states: ["focused"] });
  const app = world.start("Scribe", "qt", "gte-bin");
  const editor = world.open(app, { app: "org.gnome.TextEditor", title: "secret.txt", grey: secretGrey }, [field]);
  return { world, editor, field };
}

test.for([
  "TextEditor",
  "gnome-text-editor",
  "Text Editor",
  "Texteditor",
  "org.gnome.TextEditor.desktop",
  "gte-bin",
  "scribe",
])("an app that is denied as %s is neither read nor typed into", async (name) => {
  const { world } = withEditor();
  const guard = { denyApps: [name] };
  const found = await world.call("find", { target: "textbox" }, guard);
  expect([found.total, kindsOf(found)]).toEqual([0, ["blanked"]]);
  await expect(world.call("at", { target: "50,50" }, guard)).rejects.toMatchObject(refused("permission_denied"));
  await expect(world.call("type", { text: "x" }, guard)).rejects.toMatchObject(refused("permission_denied"));
  await expect(world.call("click", { target: "50,50" }, guard)).rejects.toMatchObject(refused("permission_denied"));
  expect(world.sent).toEqual([]);
});

test("a name that fits no app is warned of, once", async () => {
  const { world } = withEditor();
  const guard = { denyApps: ["txet editor", "notes"] };
  const { warnings } = await world.call("windows", {}, guard);
  expect(warnings).toEqual([{ kind: "unknown_app", message: expect.stringContaining('"txet editor"') }]);
  expect(kindsOf(await world.call("windows", {}, guard))).toEqual([]);
});

test("denying a browser denies its web apps, and denying a web app leaves the browser", async () => {
  const world = new World();
  world.install("chromium", "Name=Chromium Web Browser", "Exec=/usr/bin/chromium %U");
  const { app } = world.openPage([button("Pay")], { app: "chrome-bank.example__-Default" });
  world.open(app, { box: [200, 0, 200, 200] }, [button("Reload")]);
  for (const name of ["chromium", "Chromium Web Browser"]) {
    const click = world.call("click", { target: "50,25" }, { denyApps: [name] });
    await expect(click).rejects.toMatchObject(refused("permission_denied"));
  }
  const { elements } = await world.call("find", { target: "button" }, { denyApps: ["bank.example"] });
  expect(elements).toMatchObject([{ name: "Reload" }]);
});

test.for([[{ denyApps: ["TextEditor"] }], [{ allowApps: ["notes"] }]])(
  "under %j, an app's pixels and title are blanked, and results say so",
  async ([guard]) => {
    const { world, editor } = withEditor();
    const pictures = [
      await world.call("screenshot", { path: ".png" }, guard),
      await world.call("screenshot", { path: ".png", fit: "133x100", annotate: true }, guard),
      await world.call("zoom", { region: "100,100,300,250", path: ".png" }, guard),
    ];
    const acted = await world.call("click", { target: "250,25", then: "screenshot" }, guard);
    for (const picture of [...pictures, { ...acted.then, warnings: acted.warnings }]) {
      const greys = await greysIn(picture);
      expect([greys.has(200), kindsOf(picture)]).toEqual([true, ["blanked"]]);
    }
    expect(await greysIn(pictures[0])).toEqual(new Set([0, 40, 200]));
    expect(await greysIn(pictures[2])).toEqual(new Set([0, 40, 200]));
    const { windows } = await world.call("windows", {}, guard);
    expect(windows.find(({ id }) => id === editor.id)).toMatchObject({ title: "", denied: true });

    const { handle } = await world.call("events_start", {}, guard);
    Object.assign(editor, { title: "secret 2" });
    await world.wait(500);
    const polled = await world.call("events_poll", { handle }, guard);
    expect([polled.events, kindsOf(polled)]).toEqual([[], ["blanked"]]);
  },
);

test("a denied window that opens while the picture is taken is blanked too", async () => {
  const world = new World();
  world.paint = (fill) => (world.open("vault"), fill([0, 0, 200, 200], secretGrey));
  const picture = await world.call("screenshot", { path: ".png" }, { denyApps: ["vault"] });
  expect(await greysIn(picture)).toEqual(new Set([0, 40]));
});

test.for([
  ["1Password", {}],
  ["Bitwarden", {}],
  ["org.keepassxc.KeePassXC", {}],
  ["diary", { secret: true }],
])("by default, %s %j counts as a password prompt", async ([app, more]) => {
  const world = new World();
  world.open(world.start(app), { grey: secretGrey, ...more }, [button("Reveal")]);
  await expect(world.call("snapshot")).rejects.toMatchObject(refused("permission_denied"));
  expect((await greysIn(await world.call("screenshot", { path: ".png" }))).has(secretGrey)).toBe(false);
  expect((await world.call("find", { target: "button" }, { allowPasswordPrompts: true })).total).toBe(1);
});

test.for([[{ denyApps: ["TextEditor"] }], [{ allowApps: ["notes"] }]])(
  "under %j, an overview is blanked and takes no click, and Escape and activate lead out",
  async ([guard]) => {
    const { world } = withEditor();
    const enter = () => Object.assign(world, { grab: "the overview", showsWindows: true });
    enter();
    await expect(world.call("click", { target: "300,250" }, guard)).rejects.toMatchObject(refused("permission_denied"));
    await expect(world.call("key", { chord: "Return" }, guard)).rejects.toMatchObject(refused("permission_denied"));
    expect(await greysIn(await world.call("screenshot", { path: ".png" }, guard))).toEqual(new Set([0]));
    await world.call("key", { chord: "Escape" }, guard);
    expect(world.grab).toBeNull();
    enter();
    await world.call("act", { verb: "activate", target: "window", app: "notes" }, guard);
    expect(world.grab).toBeNull();
  },
);

test("a password prompt that appears while a click waits for its control stops the click", async () => {
  const world = new World();
  const save = button("Save", undefined, { without: ["enabled"] });
  world.open(world.start("notes"), {}, [save]);
  setTimeout(() => (world.layer("omarchy-polkit", [300, 200, 100, 100]), save.set("enabled", true)), 20);
  await expect(world.call("click", { target: 'button "Save"' })).rejects.toMatchObject(refused("permission_denied"));
  expect(world.sent).toEqual([]);
});

test("no act takes the focus from a prompt that the person may be typing into", async () => {
  const world = new World();
  world.open(world.start("notes"), {}, [button("Save")]);
  world.open("pinentry-qt", { box: [200, 0, 200, 100] });
  await expect(world.call("click", { target: 'button "Save"' })).rejects.toMatchObject(refused("permission_denied"));
  expect(world.sent).toEqual([]);
});

test("a layer whose input region is unknown covers nothing, sends clicks raw, and hides no denied window", async () => {
  const { world } = withEditor();
  world.layer("omarchy-notifications", [0, 0, 400, 300], { mayPassInput: true });
  const allowed = { allowApps: ["notes"] };
  expect((await world.call("find", { target: "button" }, allowed)).elements).toMatchObject([{ visibility: "visible" }]);
  expect(await world.call("click", { target: "250,25" }, allowed)).toMatchObject({
    route: "raw",
    reason: "layer_above",
    element: { name: "Save" },
  });
  const denied = world.call("click", { target: "50,50" }, { denyApps: ["TextEditor"] });
  await expect(denied).rejects.toMatchObject(refused("permission_denied"));
});

test("a drag passes over a denied window, and does not end on it", async () => {
  const world = new World();
  world.open("notes", { box: [0, 0, 400, 200] });
  const vault = world.open("vault", { box: [100, 0, 200, 100] });
  const guard = { denyApps: ["vault"] };
  await world.call("drag", { from: "20,50", to: "380,50" }, guard);
  expect(world.sent.filter(({ to }) => to === "vault")).toEqual([]);
  world.raise(vault);
  await expect(world.call("drag", { from: "20,50", to: "150,50" }, guard)).rejects.toMatchObject(
    refused("permission_denied"),
  );
});
