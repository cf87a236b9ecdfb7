import { expect, test } from "vitest";
import { World } from "../../../memory/world.js";
import { button, kindsOf, label, refused } from "../../../memory/helpers.js";
import { widget } from "../../../memory/widget.js";

const uri = "file:///home/me/notes.txt";

function stage() {
  const world = new World();
  world.install("notes", "Name=Notes", "Exec=notes %U");
  world.defaultApp = "notes";
  return world;
}

const splashes = {
  "a progress bar": (world: World) =>
    world.open(world.start("notes"), {}, [label("Loading", [0, 0, 90, 20]), widget("progressbar", "", {})]),
  "X11's window type": (world: World) => world.open("notes", { splash: true }),
};

test.for(Object.entries(splashes))("a splash screen with %s is waited out, however long it rests", async ([, show]) => {
  const world = stage();
  world.onLaunch = () => {
    const splash = show(world);
    setTimeout(
      () => (world.close(splash), world.open(world.start("notes"), { title: "Main" }, [button("Save")])),
      9000,
    );
  };
  expect(await world.call("open", { app: "notes" })).toMatchObject({ window: { title: "Main" }, effect: "confirmed" });
});

test("an app that is at its splash screen is not started again", async () => {
  const world = stage();
  splashes["a progress bar"](world);
  setTimeout(() => world.open(world.start("notes"), { title: "Main" }, [button("Save")]), 3000);
  expect(await world.call("open", { app: "notes" })).toMatchObject({ window: { title: "Main" } });
  expect(world.acts).toEqual([]);
});

test("a window that opens behind another is given the focus, and one without a tree is said to have none", async () => {
  const world = stage();
  const other = world.open("other");
  world.onLaunch = () => (world.open("notes"), world.raise(other));
  const result = await world.call("open", { app: "notes" });
  expect([result.window, kindsOf(result)]).toMatchObject([{ app: "notes", focused: true }, ["no_tree"]]);
});

test("a file may open as a tab of a window that is there, and is unverified if nothing changes", async () => {
  const world = stage();
  const window = world.open(world.start("notes"), {}, [button("Save")]);
  world.onLaunch = () => void setTimeout(() => Object.assign(window, { title: "notes.txt" }), 500);
  expect(await world.call("open", { uri })).toMatchObject({ window: { title: "notes.txt" }, effect: "confirmed" });
  expect(await world.call("open", { uri })).toMatchObject({ window: { id: window.id }, effect: "unverified" });
});

test.for<[string, object, string[]]>([
  ["is denied", { denyApps: ["notes"] }, ["Exec=notes %U"]],
  ["is not allowed", { allowApps: ["calculator"] }, ["Exec=notes %U"]],
  ["is a password manager", {}, ["Exec=keepassxc %f"]],
  ["would start another that may be denied", { denyApps: ["chromium"] }, ["Exec=exo-open --launch WebBrowser %u"]],
])("a default app that %s is not started", async ([, guard, lines]) => {
  const world = new World();
  world.install("notes", "Name=Notes", ...lines);
  world.defaultApp = "notes";
  await expect(world.call("open", { uri }, guard)).rejects.toMatchObject(refused("permission_denied"));
  expect(world.sent).toEqual([]);
});

test.for([
  [uri, "Exec=foot"],
  [uri, "Exec=python3 -u %f"],
  [uri, "Exec=runner %f", "NoDisplay=true", "MimeType=application/x-java-archive;"],
  ["https://example.com/", "Exec=viewer %F"],
])("%s is not given to an app with %s", async ([given, ...lines]) => {
  const world = new World();
  world.install("app", ...lines);
  await expect(world.call("open", { app: "app", uri: given })).rejects.toMatchObject(refused("unsupported"));
});

test.for(["", "notes.txt", "/etc/hosts", "mailto:a@example.com", "file://host/a", "https://", "https://a.example/\nb"])(
  "%j is no uri",
  async (given) => {
    await expect(stage().call("open", { uri: given })).rejects.toMatchObject(refused("invalid_arguments"));
  },
);

test("it says when there is nothing to open, or no default app", async () => {
  await expect(stage().call("open", {})).rejects.toMatchObject(refused("invalid_arguments"));
  await expect(new World().call("open", { uri })).rejects.toMatchObject({ fix: "Name the app to open it in." });
});

test.for([
  ["omarchy-launch-webapp https://maps.google.com", "chrome-maps.google.com__-Default"],
  ['omarchy-launch-webapp "https://discord.com/channels/@me"', "brave-discord.com__channels_@me-Profile_1"],
  ["omarchy-webapp-handler-zoom %u", "chrome-app.zoom.us__wc_home-Default"],
  ["chromium --app=https://x.com/?a=1", "msedge-_x.com__-Default"],
])("the web app of %s is known by its window, and denied by its name", async ([command, id]) => {
  const world = new World();
  world.install("Site", "Name=Site", `Exec=${command}`);
  const window = world.open(id);
  for (const other of ["chromium", "chrome-not-x.com__-Default", "chrome-x.com__compose-Default"]) world.open(other);
  expect(await world.call("open", { app: "Site" })).toMatchObject({ window: { id: window.id }, via: "activate" });
  const { windows } = await world.call("windows", {}, { denyApps: ["Site"] });
  expect(windows.find((each) => each.id === window.id)).toMatchObject({ denied: true });
});

test("under a screensaver nothing is clicked or searched, and Escape ends it whichever apps are allowed", async () => {
  const world = new World();
  world.open(world.start("notes"), {}, [button("Save")]);
  Object.assign(world, { grab: "the screensaver", screensaver: true });
  for (const name of ["click", "find"])
    await expect(world.call(name, { target: "button" })).rejects.toMatchObject(refused("obscured"));
  await world.call("key", { chord: "Escape" }, { allowApps: ["notes"] });
  expect(await world.call("find", { target: "button" })).toMatchObject({ total: 1 });
});
