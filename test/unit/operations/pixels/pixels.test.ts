import { describe, expect, test } from "vitest";
import { button, refused } from "../../../memory/helpers.js";
import { Print } from "../../../memory/print.js";
import { widget } from "../../../memory/widget.js";
import { pids, World } from "../../../memory/world.js";

function stage(app = "game") {
  const world = new World();
  const print = new Print(world);
  const window = world.open(app, { box: [20, 20, 300, 200] });
  const call = (name: string, words: string, more = {}, guard = {}) =>
    world.call(name, { target: `text "${words}"`, ...(name !== "find" && { timeoutMs: 200 }), ...more }, guard);
  return { world, print, window, call };
}

test("words in a window without a tree are found, waited for, read and clicked", async () => {
  const { world, print, window, call } = stage();
  print.write(window, "Save as", 10, 10);
  print.write(window, "Save", 150, 10);
  print.write(window, "Quit", 10, 50);
  const save = { name: "Save", ref: "", source: "pixels", placement: "estimated", window: window.id };
  expect(await call("find", "save")).toMatchObject({ elements: [save], total: 1, warnings: [] });
  expect(await call("wait", "Save")).toMatchObject({ element: save });
  expect(await call("read", "Quit")).toMatchObject({ text: "Save as\tSave\nQuit", source: "pixels" });
  expect(await call("click", "Save")).toMatchObject({ element: save, route: "raw", reason: "no_tree" });
  expect(world.acts).toEqual(["press", "release"]);
  expect(world.pointer).toEqual({ x: expect.closeTo(184, -1), y: expect.closeTo(39, 0) });
});

describe("no click is made", () => {
  test.for<[string, Parameters<Print["write"]>[1][], string, RegExp]>([
    ["on a longer label, when its own was misread", ["Sove", "Don't save"], "no_match", /only a part of a longer text/],
    ["on one of two twins", ["Save", "SAVE"], "ambiguous_target", /2 texts/],
    ["when its readings differ", [["Save", "Sane", "Save"]], "no_match", /readings differ/],
    ["when another label may say the same", ["Save", ["Sove", "Sove", "Save"]], "ambiguous_target", /2 texts/],
    ["on what is only like it", ["Sane"], "no_match", /Nothing that was read/],
  ])("%s", async ([, labels, kind, message]) => {
    const { world, print, window, call } = stage();
    labels.forEach((label, index) => print.write(window, label, 10, 10 + 40 * index));
    const error = await call("click", "Save").catch((error) => error);
    expect(error).toMatchObject({ ...refused(kind), message: expect.stringMatching(message) });
    expect(error.candidates[0]).toMatchObject({ source: "pixels", point: { x: expect.any(Number) } });
    expect(world.acts).toEqual([]);
  });

  test("on a label that may go on under another window", async () => {
    const { world, print, window, call } = stage();
    print.write(window, "Save", 10, 10);
    world.open(world.start("notes"), { box: [56, 0, 100, 100] });
    await expect(call("click", "Save", { app: "game" })).rejects.toThrow(/may be covered/);
    expect(world.acts).toEqual([]);
  });
});

test("a count chooses among twins", async () => {
  const { world, print, window } = stage();
  print.write(window, "Edit", 10, 10);
  print.write(window, "Edit", 10, 50);
  await world.call("click", { target: 'text "Edit":nth(2)' });
  expect(world.pointer.y).toBeCloseTo(79, 0);
});

test("a tree's exact match costs no picture, and a whole label beats a part of a name in another window", async () => {
  const { world, print, window, call } = stage();
  world.open(world.start("notes"), { box: [330, 20, 70, 60] }, [button("Save all", [5, 5, 60, 30])]);
  world.raise(window);
  print.write(window, "Save", 10, 10);
  expect((await world.call("at", { target: 'text "Save all"' })).element).toMatchObject({ role: "button" });
  expect(print.read).toEqual([]);
  expect((await call("click", "Save")).element).toMatchObject({ source: "pixels" });
});

test("a view of one window's own pixels does not stand in for another window's", async () => {
  const { world, print, window, call } = stage();
  const other = world.open("paint", { box: [330, 20, 70, 60] });
  print.write(window, "Save", 10, 10);
  const { elements } = await call("find", "Save", { app: "game", cropWindow: other.id, isolate: true });
  expect(elements).toMatchObject([{ name: "Save", window: window.id }]);
});

test("an engine that fails does not end a search of all windows, and is told of in a search of its own", async () => {
  const { world, print, window, call } = stage();
  print.write(window, "Score", 10, 10);
  world.engine = { model: "", start: () => ({ read: () => Promise.reject(new Error("broken")), close() {} }) };
  world.open(world.start("notes"), { box: [330, 20, 70, 60] }, [button("Save all", [5, 5, 60, 30])]);
  expect(await call("find", "Save")).toMatchObject({ total: 1, warnings: [{ kind: "no_tree" }] });
  await expect(call("find", "Save", { app: "game" })).rejects.toThrow(/broken/);
});

describe("words have gone", () => {
  const gone = { until: "gone", app: "game" };

  test("once they have left the picture", async () => {
    const { print, window, call } = stage();
    const erase = print.write(window, "Uploading", 10, 10);
    await expect(call("wait", "Uploading", gone)).rejects.toMatchObject({ lastObserved: "It is still there." });
    erase();
    print.write(window, "Finished", 10, 10);
    expect(await call("wait", "Uploading", gone)).toMatchObject({ element: null, warnings: [] });
  });

  test.for<[string, string[], RegExp]>([
    ["while they may have been misread", ["Uplaading fi1e"], /may be it, misread/],
    ["while a line cannot be read", [""], /could not be read/],
    ["while they wrap beside another column", ["Now uploading", "Help", "file two"], /still there/],
  ])("not %s", async ([, labels, why]) => {
    const { print, window, call } = stage();
    for (let skipped = 0; skipped < 9; skipped++) print.write(window, "", 0, 0)();
    labels.forEach((label, index) => print.write(window, label, index === 1 ? 200 : 10, index === 2 ? 26 : 10));
    await expect(call("wait", "Uploading file", gone)).rejects.toMatchObject({
      kind: "timeout",
      lastObserved: expect.stringMatching(why),
    });
  });

  test("not while a part of their window is covered, or it is hidden", async () => {
    const { world, window, call } = stage();
    world.open(world.start("notes"), { box: [0, 0, 150, 100] });
    const failure = (why: RegExp) => ({ kind: "timeout", lastObserved: expect.stringMatching(why) });
    await expect(call("wait", "Uploading", gone)).rejects.toMatchObject(failure(/is covered/));
    Object.assign(window, { visible: false });
    await expect(call("wait", "Uploading", gone)).rejects.toMatchObject(failure(/not on screen/));
  });
});

describe("a canvas in a window with a tree", () => {
  function viewer() {
    const world = new World();
    const print = new Print(world);
    const pane = (name: string, top: number, states: string[]) =>
      widget("filler", name, { box: [0, top, 300, 80], states });
    const parts = [button("Next", [5, 5, 60, 30]), pane("", 40, ["focusable"]), pane("", 120, [])];
    const window = world.open(world.start("viewer"), { box: [20, 20, 300, 200] }, parts);
    print.write(window, "Toolbar", 100, 10);
    print.write(window, "Spacer", 10, 150);
    return { world, print, erase: print.write(window, "Harvest", 10, 60) };
  }
  const gone = { target: 'text "Harvest"', until: "gone", timeoutMs: 200 };

  test("is listed, searched, read and clicked, and nothing beside it is read from pixels", async () => {
    const { world, print, erase } = viewer();
    expect((await world.call("find", { target: "canvas" })).total).toBe(1);
    expect(JSON.stringify(await world.call("snapshot"))).toContain('"canvas"');
    expect(await world.call("read", { target: "canvas" })).toMatchObject({ text: "Harvest", source: "pixels" });
    expect((await world.call("read", { target: "window" })).warnings).toMatchObject([{ kind: "unreadable_part" }]);
    expect((await world.call("find", { target: 'text "Harvest"' })).elements).toMatchObject([{ source: "pixels" }]);
    await world.call("click", { target: 'text "Harvest"' });
    expect(world.pointer.y).toBeCloseTo(89, 0);
    await expect(world.call("wait", gone)).rejects.toMatchObject({ lastObserved: "It is still there." });
    erase();
    expect(await world.call("wait", gone)).toMatchObject({ warnings: [] });
    expect(new Set(print.read)).toEqual(new Set(["Harvest"]));
  });

  test("is said to be unread where there is no engine", async () => {
    const { world } = viewer();
    world.engine = null;
    expect(await world.call("wait", gone)).toMatchObject({ warnings: [{ kind: "unreadable_part" }] });
  });
});

describe("the engine is never shown", () => {
  test.for([
    ["a denied app", "vault", { denyApps: ["vault"] }],
    ["a password prompt", "pinentry", {}],
    ["a password prompt that the connection may answer", "pinentry", { allowPasswordPrompts: true }],
    ["a password manager that the connection may use", "keepassxc", { allowPasswordPrompts: true }],
  ] as const)("%s, alone or over another window", async ([, app, guard]) => {
    const { world, print, window, call } = stage();
    print.write(window, "Score", 200, 150);
    const secret = world.open(app, { box: [30, 30, 120, 80] });
    print.write(secret, "hunter2", 10, 10);
    await expect(call("read", "hunter2", { app }, guard)).rejects.toMatchObject(refused("permission_denied"));
    expect(await call("find", "hunter2", {}, guard)).toMatchObject({ total: 0 });
    expect(await call("read", "Score", {}, guard)).toMatchObject({ text: "Score", truncated: true });
    expect(print.read).toEqual(["Score"]);
  });

  test("a window under a prompt that the desktop does not list, or a locked screen", async () => {
    const { world, print, window, call } = stage();
    print.write(window, "hunter2", 10, 10);
    world.grab = "a password prompt of fuzzel";
    const reading = () => call("read", "hunter2", { app: "game" }, { allowPasswordPrompts: true });
    await expect(reading()).rejects.toMatchObject(refused("permission_denied"));
    Object.assign(world, { grab: null, locked: true });
    await expect(reading()).rejects.toMatchObject(refused("screen_locked"));
    expect(print.read).toEqual([]);
  });
});

test("the command that asks for some words is not taken for them", async () => {
  const { world, print, window, call } = stage("foot");
  print.write(window, `truepoint wait 'text "Saved"'`, 10, 10);
  await expect(call("wait", "Saved")).rejects.toMatchObject({ kind: "timeout" });
  print.write(window, "I will wait for Saved", 10, 40);
  expect(await call("wait", "Saved")).toMatchObject({ element: { source: "pixels" } });
  world.parents.set(pids.caller, window.pid!);
  await expect(call("wait", "Saved")).rejects.toMatchObject({ kind: "accessibility_not_enabled" });
});

test("only what has changed is read again, and the workers end when they are idle", async () => {
  const { world, print, window, call } = stage();
  print.write(window, "One", 10, 10);
  await call("find", "One");
  print.write(window, "Two", 10, 40);
  await call("find", "One");
  expect(print.read).toEqual(["One", "Two"]);
  expect(print.workers).toBeGreaterThan(0);
  await world.wait(61_000);
  expect(print.workers).toBe(0);
});

test("a window without a tree leads to its pixels, or to the engine that is missing", async () => {
  const { world, window, call } = stage("foot");
  const advice = (words: string) => ({ fix: expect.stringContaining(words) });
  await expect(world.call("snapshot")).rejects.toMatchObject(advice(`read window --window ${window.id}`));
  world.engine = null;
  await world.wait(61_000);
  await expect(world.call("snapshot")).rejects.toMatchObject(advice("truepoint setup --ocr"));
  await expect(call("wait", "done", { app: "foot" })).rejects.toMatchObject({
    ...refused("unsupported"),
    ...advice("truepoint setup --ocr"),
  });
});
