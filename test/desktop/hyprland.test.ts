import { describe, expect, onTestFinished, test } from "vitest";
import { type Arrangement, machineMonitor } from "../../scripts/lab/index.js";
import { defaultSuite } from "../../scripts/lab/root/build.js";
import { launchWitness } from "../witness/launch.js";
import { Backend } from "./backends/backend.js";
import { Bench } from "./harness/bench.js";
import { tellHyprland } from "./harness/hyprland.js";
import { showLayer } from "./harness/layer.js";
import { pointIn } from "./harness/picture.js";
import { runScenarios } from "./harness/run.js";
import { button, clicked, green, red, title } from "./harness/widgets.js";
import { describeOmarchyProfile } from "./omarchy-profile.js";
import { tryWindowVerbs } from "./scenarios/elements/windows.js";

const shared = runScenarios("hyprland");

test("each window verb does what it says, or is unsupported", async () => {
  await shared().dismiss();
  await tryWindowVerbs(shared().lab, shared().desktop);
});

test("the scene has a window's rules, a layer that may let clicks through, and one that holds the keyboard", async () => {
  const bench = shared();
  const { lab } = bench;
  await bench.setScale(1);
  await bench.use("qt");
  await bench.show([button("Save", red)]);
  onTestFinished(() => bench.dismiss());
  const backend = await Backend.start(lab);
  onTestFinished(() => backend.app.stop());
  const setProperty = (name: string, value: number) =>
    tellHyprland(
      lab,
      `dispatch hl.dsp.window.set_prop({ prop = "${name}", value = "${value}", window = "title:${title}" })`,
    );

  expect((await backend.window(title)).secret).toBeUndefined();
  await setProperty("no_screen_share", 1);
  await setProperty("border_size", 7);
  await showLayer(lab, "clear");
  const { grab, surfaces } = await backend.scene();
  expect(grab).toBeNull();
  expect(surfaces).toMatchObject([
    { app: "clear", mayPassInput: true },
    { title, secret: true, bounds: { x: surfaces[1].content.x - 7 } },
  ]);

  await showLayer(lab, "unlisted", { holdsKeyboard: true });
  expect(await backend.scene()).toMatchObject({ grab: "unlisted" });
});

describe("with a second window", () => {
  async function configure(during: string, after: string) {
    await tellHyprland(shared().lab, `eval hl.config({ ${during} })`);
    onTestFinished(() => tellHyprland(shared().lab, `eval hl.config({ ${after} })`));
  }

  /** The bench's window is tiled, with a wide button. */
  async function beside(place: Arrangement) {
    const bench = shared();
    await bench.dismiss();
    await bench.setScale(1);
    await bench.use("qt");
    await bench.show([button("Save", red, { width: 400 })], "tiled");
    const root = button("Other", green);
    const other = await launchWitness(bench.lab, "qt", { title: "Other", width: 300, height: 200, root });
    onTestFinished(() => other.stop());
    await bench.lab.arrange("Other", place);
    await bench.see([red, green]);
    return { bench, other };
  }

  test("a window whose centre is covered can be given the focus", async () => {
    await configure("input = { follow_mouse = 2 }", "input = { follow_mouse = 1 }");
    const { bench } = await beside({ x: machineMonitor.width / 2 - 150, y: machineMonitor.height / 2 - 100 });
    await bench.desktop.act("activate", `window "${title}"`);
    expect((await bench.desktop.windows()).windows.find(({ focused }) => focused)).toMatchObject({ title });
  });

  test("a click on a no_focus window reaches the one below, and a stay_focused one takes the other's clicks", async () => {
    const { bench } = await beside({ x: 0, y: 60, width: 300, height: 200 });
    const set = (name: string, value: number) =>
      tellHyprland(
        bench.lab,
        `dispatch hl.dsp.window.set_prop({ prop = "${name}", value = "${value}", window = "title:Other" })`,
      );
    const [below] = await bench.see([red]);
    const covered = pointIn({ ...below, x: 100 }, 0);
    await set("stay_focused", 1);
    const taken = await bench.desktop.click(pointIn(below, below.width - 10));
    expect(taken).toMatchObject({ route: "raw", element: null });
    await set("stay_focused", 0);
    await set("no_focus", 1);
    expect(await bench.desktop.click(covered, { route: "raw" })).toMatchObject({ window: { title } });
    expect(await bench.log()).toEqual([clicked("Save")]);
  });

  test("a click lands on a window that has moved under the still pointer", async () => {
    // Otherwise the second window opens on the side where the last test has left the pointer.
    await configure("dwindle = { force_split = 2 }", "dwindle = { force_split = 0 }");
    const { bench, other } = await beside("tiled");
    const [before] = await bench.see([red]);
    const point = pointIn({ ...before, x: before.x + 100 });
    await tellHyprland(bench.lab, `dispatch hl.dsp.window.swap({ direction = "l", window = "title:Other" })`);
    await bench.until("the swap", async () => (await bench.see([red]))[0].x !== before.x);
    await bench.desktop.move(point);
    await other.stop();
    await bench.until("the window to grow", async () => (await bench.see([red]))[0].x === before.x);
    await bench.desktop.click(point, { route: "raw" });
    expect(await bench.log()).toEqual([clicked("Save")]);
  });

  test.for([
    ["a verified click", (desktop, point) => desktop.click(point, { verify: true })],
    ["a drag", (desktop, point) => desktop.drag(point, point.replace(/,.*/, ",400"))],
  ])("%s sends nothing if focusing scrolls its window from under the point", async ([, act]) => {
    await configure(
      'general = { layout = "scrolling" }, scrolling = { column_width = 0.7 }',
      'general = { layout = "dwindle" }',
    );
    const { bench } = await beside("tiled");
    const [box] = await bench.see([red]);
    await expect(act(bench.desktop, pointIn(box, 5))).rejects.toMatchObject({ kind: "stale_view", sent: "no" });
    const [scrolled] = await bench.see([red]);
    await bench.desktop.click(pointIn(scrolled), { verify: true });
    expect(await bench.log()).toEqual([clicked("Save")]);
  });
});

describeOmarchyProfile(shared);

// It comes last, so that the virtual machine boots only once.
test("under the old config syntax an action focuses its window, and leaves the pointer at the point", async ({
  skip,
}) => {
  skip(defaultSuite() === "sid", "Hyprland 0.57 reads only Lua");
  const { lab } = shared();
  await shared().dismiss();
  await lab.restart({ config: "hyprlang" });
  const bench = new Bench(lab, await lab.connect());
  await bench.use("qt");
  await bench.show([button("Save", red)], "tiled");
  const point = pointIn(await bench.expectBox('button "Save"', red));
  // A Qt app's first click goes raw.
  await bench.log();
  expect(await bench.desktop.click(point)).toMatchObject({ route: "action" });
  const { x, y } = await bench.desktop.pointer();
  expect(`${x},${y}`).toBe(point);
  expect(await bench.log()).toEqual([clicked("Save")]);
});
