import { expect, test } from "vitest";
import { refused } from "../../memory/helpers.js";
import { pids, World } from "../../memory/world.js";

const force = (app: string) => ({ app, force: true });

test("force ends an app that will not close", async () => {
  const world = new World();
  world.open(world.start("notes"), { stubborn: true });
  expect(await world.call("close", force("notes"))).toMatchObject({ via: "SIGTERM", effect: "confirmed" });
  expect(world.acts).toEqual(["close", "SIGTERM"]);
});

test.for([
  ["the compositor", pids.compositor, "compositor", "wayland"],
  ["a window manager", 6_000_000, "xfwm4", "x11"],
  ["a program that only relays the window", 6_000_000, "waypipe", "wayland"],
  ["a process that an X11 window merely claims", 6_000_000, "postgres", "x11"],
])("force sends no signal to %s", async ([, pid, program, protocol]) => {
  const world = new World();
  world.programs.set(pid, [program]);
  world.open("files", { pid, protocol, stubborn: true });
  await expect(world.call("close", force("files"))).rejects.toMatchObject(refused("permission_denied", "yes"));
  expect(world.acts).toEqual(["close"]);
});

test("force does not end a browser for the sake of one web app", async () => {
  const world = new World();
  const browser = world.start("chromium", "chromium");
  world.open(browser, { app: "chrome-mail", stubborn: true });
  world.open(browser, { app: "chrome-maps", title: "Maps" });
  const bank = world.open(browser, { app: "chrome-bank", title: "Savings" });
  const error = await world.call("close", force("chrome-mail"), { denyApps: ["bank"] }).catch((thrown) => thrown);
  expect(error).toMatchObject({ kind: "permission_denied", lastObserved: expect.stringContaining('"Maps"') });
  expect(error.lastObserved).toContain(`#${bank.id}`);
  expect(JSON.stringify(error)).not.toContain("Savings");
  expect(world.acts).toEqual(["close"]);
});

test("close takes only a whole name", async () => {
  const world = new World();
  world.install("org.example.Barcode", "Name=Bar Scanner", "Exec=scan");
  world.open("org.example.Barcode");
  await expect(world.call("close", { app: "code" })).rejects.toMatchObject({
    ...refused("no_match"),
    lastObserved: expect.stringContaining("org.example.Barcode"),
  });
  await expect(world.call("close", { app: "scanner" })).rejects.toMatchObject(refused("no_match"));
  for (const app of ["barcode", "Bar Scanner", "scan"]) {
    expect(await world.call("close", { app })).toMatchObject({ effect: "confirmed" });
    world.open("org.example.Barcode");
  }
});

test("neither close nor its verb closes the terminal that the caller runs in", async () => {
  const world = new World();
  const { id, pid } = world.open("foot");
  world.parents.set(pids.caller, pid!);
  await expect(world.call("close", { app: "foot" })).rejects.toMatchObject(refused("permission_denied"));
  await expect(world.call("act", { verb: "close", target: `#${id}` })).rejects.toMatchObject(
    refused("permission_denied"),
  );
  expect(world.sent).toEqual([]);
});
