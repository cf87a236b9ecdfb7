import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { type App, type Lab, startLab } from "../../scripts/lab/index.js";
import type { Connection } from "../../src/index.js";
import { launchWitness, type Witness } from "../witness/launch.js";
import { runDoctor } from "./harness/doctor.js";
import { Picture, pointIn } from "./harness/picture.js";
import { mainToolkits } from "./harness/scenario.js";
import {
  activated,
  blue,
  button,
  changed,
  clicked,
  control,
  green,
  item,
  orange,
  page,
  red,
} from "./harness/widgets.js";
import { refused } from "./scenarios/refusals.js";

let lab: Lab;
let desktop: Connection;
const running: (App | Witness)[] = [];

const connect = (options = {}) => lab.connect(options, { env: { TRUEPOINT_TIMEOUT: `${lab.patienceMs}ms` } });
const eventually = <T>(read: () => T) => expect.poll(read, { timeout: lab.patienceMs });

beforeAll(async () => {
  lab = await startLab("labwc");
  desktop = await connect();
});
afterEach(async () => {
  for (const each of running.splice(0)) await each.stop();
  await eventually(async () => (await desktop.windows()).total).toBe(0);
});
afterAll(() => lab?.stop());

const form = page([
  control("entry", "Name", green),
  control("entry", "City", blue),
  control("toggle", "Express", orange),
  button("Send", red),
]);

async function showForm(toolkit: Parameters<typeof launchWitness>[1], options = {}) {
  const witness = await launchWitness(lab, toolkit, form, options);
  running.push(witness);
  await eventually(async () => (await screenshot()).boxOf(red)).not.toBeNull();
  return witness;
}

async function openTerminal(appId: string) {
  running.push(await lab.start("foot", ["--app-id", appId, "cat"]));
  const find = async () => (await desktop.windows()).windows.find(({ app, focused }) => app === appId && focused);
  await eventually(find).toBeDefined();
  return (await find())!;
}

async function screenshot(connection = desktop) {
  await connection.screenshot("/tmp/labwc.png");
  return Picture.of(await lab.readFile("/tmp/labwc.png"));
}

/** The last event of each control, since a field logs every key. */
const outcome = async (witness: Witness) => [
  ...new Map((await witness.sync()).map((event) => [event.id, event])).values(),
];

test.for([
  ["gtk4", 1, {}],
  ["chromium", 1.5, { forceAccessibility: false }],
  ["qt", 1, { xwayland: true }],
] as const)(
  "a %s form is filled in and sent by points off a screenshot, at scale %s",
  async ([kit, scale, options]) => {
    await lab.setMonitors([{ width: 1800, height: 1200, scale }]);
    const witness = await showForm(kit, options);
    expect((await desktop.monitors()).monitors).toMatchObject([{ bounds: { width: 1800 / scale }, scale }]);
    const picture = await screenshot();
    const point = (colour: string) => pointIn(picture.boxOf(colour)!);

    expect(await desktop.click(point(green))).toMatchObject({ route: "raw", reason: "unknown_window", window: null });
    await desktop.type("Ada");
    await desktop.type("Köln", { into: point(blue) });
    await desktop.key("Home");
    await desktop.type("in ");
    await desktop.click(point(orange));
    await desktop.click(point(red));
    const filled = [changed("Name", "Ada"), changed("City", "in Köln"), changed("Express", true), clicked("Send")];
    await eventually(() => outcome(witness)).toEqual(filled);
  },
);

test.for(mainToolkits)("%s controls have no boxes, and are worked by name", async (toolkit) => {
  await lab.setMonitors();
  const witness = await showForm(toolkit);
  await openTerminal("foot");
  const { element } = await desktop.wait('button "Send"');
  expect(element).toMatchObject({ bounds: null, point: null, placement: "unknown", visibility: "unknown" });
  const { windows } = await desktop.windows();
  expect(windows).toMatchObject([
    { app: "foot", pid: null, bounds: null, focused: true },
    { id: element.window, pid: witness.pid, bounds: null },
  ]);
  await desktop.type("Ulm", { into: 'textbox "City"' });
  await desktop.click('button "Send"');
  await eventually(() => outcome(witness)).toEqual([changed("City", "Ulm"), clicked("Send")]);
  await expect(desktop.click('button "Send"', { route: "raw" })).rejects.toMatchObject(refused("unsupported"));
  await expect(desktop.move('button "Send"')).rejects.toMatchObject(refused("unsupported"));
});

test.for(["gtk3", "qt"] as const)("an item of a %s menu bar is chosen by its path", async (toolkit) => {
  const file = item("File", {
    items: [item("Print", { disabled: true }), item("Export", { items: [item("As PNG"), item("As PDF")] })],
  });
  const bar = control("menubar", "Bar", undefined, { width: 300, menus: [file] });
  const witness = await launchWitness(lab, toolkit, page([bar]));
  running.push(witness);
  await desktop.wait('menuitem "File"');
  expect(await desktop.menu("File > Export > As PNG")).toMatchObject({ route: "action" });
  await desktop.menu("As PDF");
  await expect(desktop.menu("File > Print")).rejects.toMatchObject(refused("action_not_supported"));
  await expect(desktop.menu("File")).rejects.toMatchObject({ kind: "unsupported", lastObserved: '"Print", "Export".' });
  await eventually(() => witness.sync()).toEqual([activated("As PNG"), activated("As PDF")]);
});

test("windows are activated, maximised, minimised and closed, and the clipboard works", async () => {
  const { id } = await openTerminal("first");
  await openTerminal("second");
  for (const verb of ["activate", "maximize", "enter-fullscreen", "minimize", "restore"] as const)
    expect(await desktop.act(verb, `#${id}`), verb).toMatchObject({ effect: "confirmed" });
  await expect(desktop.act("move-to", `#${id}`, "10,10")).rejects.toMatchObject(refused("unsupported"));
  await desktop.close("first");
  expect((await desktop.windows()).windows).toMatchObject([{ app: "second" }]);
  await desktop.copy("Grüße");
  expect((await lab.run("wl-paste", ["-n"])).stdout).toBe("Grüße");
});

test("while a window that is off limits shows, no point is clicked and the picture is black", async () => {
  const witness = await showForm("gtk4");
  const send = pointIn((await screenshot()).boxOf(red)!);
  const manager = await openTerminal("org.keepassxc.KeePassXC");
  expect(manager).toMatchObject({ denied: true, title: "" });
  expect((await screenshot()).data.every((level) => level === 0)).toBe(true);
  await expect(desktop.click(send)).rejects.toMatchObject(refused("permission_denied"));
  await expect(desktop.type("x")).rejects.toMatchObject(refused("permission_denied"));
  expect(await witness.sync()).toEqual([]);

  await (await connect({ allowPasswordPrompts: true })).act("minimize", `#${manager.id}`);
  const allowing = await connect({ allowApps: (await desktop.apps()).apps.map(({ name }) => name) });
  await expect(allowing.click(send)).rejects.toMatchObject(refused("permission_denied"));
  await desktop.click(send);
  await eventually(() => witness.sync()).toEqual([clicked("Send")]);

  await openTerminal("renamed");
  const denying = await connect({ denyApps: ["foot"] });
  await expect(denying.key("a")).rejects.toMatchObject(refused("permission_denied"));
  await expect(denying.click(send)).rejects.toMatchObject(refused("permission_denied"));
});

test("a point on a second monitor, which is turned and scaled, reaches what the screenshot shows there", async () => {
  await lab.setMonitors([
    { width: 800, height: 600, scale: 1 },
    { width: 1400, height: 1200, scale: 1.25, transform: 1 },
  ]);
  await screenshot();
  expect((await desktop.monitors()).monitors).toContainEqual({
    name: "HEADLESS-2",
    bounds: { x: 800, y: 0, width: 960, height: 1120 },
    scale: 1.25,
    transform: 1,
  });
  // labwc opens a window on the monitor that has the pointer.
  await openTerminal("foot");
  await desktop.move("1700,20");
  const witness = await showForm("gtk3");
  const send = (await screenshot()).boxOf(red)!;
  expect(send.x).toBeGreaterThan(800);
  await desktop.click(pointIn(send, 3, 3));
  await eventually(() => witness.sync()).toEqual([clicked("Send")]);
});

test("doctor says that pictures work, and that boxes do not", async () => {
  const { byId } = await runDoctor(lab);
  expect(byId).toMatchObject({ desktop: { status: "warn" }, capture: { status: "ok" } });
  expect(byId.desktop.message).toContain("does not say where its windows are");
});

// This comes last, since it leaves the desktop locked.
test("a launcher's password prompt and a lock, even an unknown one, stop raw input", async () => {
  await openTerminal("foot");
  const prompt = await lab.start("sh", ["-c", "exec fuzzel --dmenu --password </dev/null"]);
  await eventually(() => desktop.key("Shift_L").catch(({ kind }) => kind)).toBe("permission_denied");
  await expect(desktop.click("10,10")).rejects.toMatchObject(refused("permission_denied"));
  await prompt.stop();

  await lab.lock();
  await expect(desktop.screenshot("/tmp/locked.png")).rejects.toMatchObject(refused("screen_locked"));
  await lab.unlock();

  await lab.run("cp", ["/usr/bin/swaylock", "/tmp/other-locker"]);
  const locker = await lab.start("/tmp/other-locker", ["--ready-fd", "1"]);
  await locker.waitForLine(() => true);
  await expect(desktop.type("x")).rejects.toMatchObject(refused("focus_changed"));
  await expect(desktop.click("10,10")).rejects.toMatchObject(refused("focus_changed"));
});
