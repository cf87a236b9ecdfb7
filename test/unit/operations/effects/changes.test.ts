import { expect, test } from "vitest";
import { resultText } from "../../../../src/frontends/text/index.js";
import type { Toolkit } from "../../../memory/app.js";
import { button, label } from "../../../memory/helpers.js";
import { type Widget, widget } from "../../../memory/widget.js";
import { World } from "../../../memory/world.js";

/** A window with a button that runs `happen`. The app has been heard for a while. */
async function notes(others: Widget[], happen: (world: World, frame: Widget) => void, toolkit?: Toolkit) {
  const world = new World();
  const app = world.start("notes", toolkit);
  const go = button("Go", undefined, { onClick: () => happen(world, window.frame!) });
  const window = world.open(app, {}, [go, ...others]);
  await world.call("snapshot");
  await world.wait(3000);
  const click = (more = {}) => world.call("click", { target: "50,25", ...more });
  return { world, app, go, frame: window.frame!, click };
}

test("a text that changes is told with its ref, confirms the click, and takes few bytes", async () => {
  const status = label("Ready", [10, 100, 80, 30]);
  const { world, click } = await notes([status], () => status.rename("Saved"));
  const result = await click();
  expect(result).toMatchObject({ effect: "confirmed", changes: [{ kind: "changed", element: { name: "Saved" } }] });
  expect(result.escalation).toBeUndefined();
  expect(await world.call("read", { target: result.changes[0].element.ref })).toMatchObject({ text: "Saved" });
  expect(resultText("click", result)).toMatch(/^confirmed \(action\): button "Go" @e\d+\n~ text "Saved"$/);

  const again = await click();
  expect(again).toMatchObject({ effect: "unverified", changes: [] });
  expect(resultText("click", again).length).toBeLessThan(200);
});

test("a dialog is one change with its controls, and is named when it has gone", async () => {
  const ok = button("OK", [20, 140, 60, 30]);
  const dialog = widget("dialog", "Sort", { box: [10, 60, 180, 130] }, [label("Column", [20, 70, 60, 20]), ok]);
  const { world, frame, go, click } = await notes([], (_, own) => own.replace([...own.children, dialog]));
  ok.spec.onClick = () => frame.replace([go]);
  const [opened, ...rest] = (await click()).changes;
  expect(rest).toEqual([]);
  expect(opened).toMatchObject({
    kind: "appeared",
    element: { name: "Sort" },
    with: [{ name: "Column" }, { name: "OK" }],
  });
  expect((await world.call("click", { target: opened.with[1].ref })).changes).toEqual([
    { kind: "went", element: { ref: opened.element.ref, role: "dialog", name: "Sort" } },
  ]);
});

test("a window that its own button has made larger is told", async () => {
  const { click } = await notes([], (world) => world.place(world.focused!, [0, 0, 400, 300]));
  expect(await click()).toMatchObject({ effect: "confirmed", changes: [{ kind: "resized" }] });
});

test("a new window is listed with its controls, and another app's confirms nothing", async () => {
  const own = await notes([], (world) =>
    world.open(own.app, { title: "Find", box: [200, 0, 150, 99] }, [button("Next")]),
  );
  expect(await own.click()).toMatchObject({
    effect: "confirmed",
    changes: [{ kind: "opened", window: { title: "Find" }, with: [{ name: "Next" }] }],
  });
  const other = await notes([], (world) => world.open("chat", { box: [200, 0, 99, 99] }));
  expect(await other.click()).toMatchObject({ effect: "unverified", changes: [{ kind: "opened" }] });
});

test("nothing is told of the controls or the title of a window that is off limits", async () => {
  const { world } = await notes([], (own) =>
    own.open(own.start("bank"), { title: "Balance", box: [200, 0, 150, 99] }, [button("Transfer")]),
  );
  const result = await world.call("click", { target: "50,25" }, { denyApps: ["bank"] });
  expect(result.changes).toMatchObject([{ kind: "opened", window: { denied: true } }]);
  expect(JSON.stringify(result)).not.toMatch(/Balance|Transfer/);
});

test("there are ten entries at most, those on screen first, and the rest are counted", async () => {
  const labels = Array.from({ length: 15 }, (_, at) => label("old", [100, at < 8 ? 900 : at * 10, 50, 10]));
  const { click } = await notes(labels, () => labels.forEach((each, at) => each.rename(`new ${at}`)));
  const { changes, moreChanges } = await click();
  expect(changes.map(({ element }) => element.visibility)).toEqual([
    ...Array(7).fill("visible"),
    ...Array(3).fill("offscreen"),
  ]);
  expect(moreChanges).toBe(5);
});

test.for([16, 100, 1000])(
  "what changes by itself every %i ms is left out, and what the act changes is not",
  async (ms) => {
    const [ticker, status] = [label("0", [100, 10, 80, 30]), label("0", [10, 100, 80, 30])];
    let works = false;
    const { world, click } = await notes([ticker, status], () => works && status.rename(`${status.name}1`));
    setInterval(() => ticker.rename(`tick ${performance.now()}`), ms);
    await world.wait(2 * ms + 100);
    for (let round = 0; round < 20; round++) {
      works = round % 2 === 1;
      const { effect, changes } = await click();
      expect(changes.map(({ element }) => element.name)).toEqual(works ? [status.name] : []);
      expect(effect).toBe(works ? "confirmed" : "unverified");
    }
  },
);

test("a clock does not confirm the first act that the service sees, whenever it ticks", async () => {
  for (let phase = 0; phase < 300; phase += 50) {
    const world = new World();
    const clock = label("0", [100, 10, 80, 30]);
    world.open(world.start("notes"), {}, [button("Dead"), clock]);
    const tick = () => clock.rename(`up ${performance.now()}`);
    setTimeout(() => (tick(), setInterval(tick, 1000)), phase);
    expect(await world.call("click", { target: "50,25" })).toMatchObject({ effect: "unverified", changes: [] });
  }
});

test("a clock without seconds is known by its looks", async () => {
  const clock = label("", [100, 10, 80, 30]);
  const { click } = await notes([clock], () => clock.rename(`Sat ${new Date().toTimeString().slice(0, 5)}`));
  expect(await click()).toMatchObject({ effect: "unverified", changes: [] });
});

test("an app that answers each click late is not taken for a ticker", async () => {
  const count = label("0", [10, 100, 80, 30]);
  const { click } = await notes([count], () => setTimeout(() => count.rename(`${count.name}1`), 150));
  for (let round = 0; round < 6; round++) expect(await click()).toMatchObject({ effect: "confirmed" });
});

test("an app that has been prompt is given a frame, and more again once it has been late", async () => {
  const count = label("0", [10, 100, 80, 30]);
  let delayMs = 0;
  const { world, click } = await notes([count], () => setTimeout(() => count.rename(`${count.name}1`), delayMs));
  const timed = async () => {
    await world.wait(700);
    const started = performance.now();
    return { ...(await click({ route: "raw" })), ms: performance.now() - started };
  };
  const [first, second] = [await timed(), await timed()];
  expect([first.effect, second.effect]).toEqual(["confirmed", "confirmed"]);
  expect(second.ms).toBeLessThan(first.ms);
  delayMs = 70;
  await timed();
  expect(await timed()).toMatchObject({ effect: "confirmed" });
});

test("a password's change is not told", async () => {
  const secret = widget("password", "PIN", { box: [10, 100, 80, 30] });
  const { click } = await notes([secret], () => secret.rename("PIN", "hunter2"));
  expect(await click()).toMatchObject({ effect: "unverified", changes: [] });
});

test.for<[string, (frame: Widget, other: Widget) => unknown]>([
  ["a state that comes and goes", (_, other) => (other.set("pressed", true), other.set("pressed", false))],
  ["a state that it had", (frame, other) => frame.root.emit!(other, "StateChanged", "sensitive", true)],
  ["a child that it had", (frame, other) => frame.root.emit!(frame, "ChildrenChanged", "add", false, other)],
  ["a control built anew", (frame, other) => frame.replace([frame.children[0], button("Other", other.box!)])],
  ["a move of the focus", (_, other) => other.focus()],
])("%s confirms nothing", async ([, happen]) => {
  const other = button("Other", [10, 100, 80, 30]);
  const { click } = await notes([other], (_, frame) => happen(frame, other));
  const { effect, changes } = await click();
  expect(effect).toBe("unverified");
  expect(changes.filter(({ kind }) => kind !== "focused")).toEqual([]);
});

test("a verb that misses its goal is not confirmed by another change", async () => {
  const status = label("Ready", [10, 150, 80, 30]);
  const stuck = widget("checkbox", "Stuck", { box: [10, 100, 80, 30] });
  stuck.spec.onClick = () => (stuck.set("checked", false), status.rename("Not allowed"));
  const { world } = await notes([stuck, status], () => {});
  expect(await world.call("act", { verb: "check", target: "checkbox" })).toMatchObject({
    effect: "unverified",
    changes: [{ element: { name: "Not allowed" } }],
  });
});

test("the element is as the act has left it, and the rest of the window is not read", async () => {
  const rows = Array.from({ length: 300 }, (_, at) => label(`row ${at}`, [10, 100 + at, 80, 1]));
  const { app, go, click } = await notes([widget("group", "", { box: [10, 100, 80, 90] }, rows)], () =>
    go.rename("Stop"),
  );
  const asked = new Set<Widget | undefined>();
  app.onCall = (_, own) => void (app.clicks.length > 0 && asked.add(own));
  expect(await click()).toMatchObject({ element: { name: "Stop" }, changes: [{ kind: "changed" }] });
  expect(rows.filter((row) => asked.has(row)).length).toBeLessThan(30);
});

test("an act lasts while its app goes on announcing changes", async () => {
  const steps = Array.from({ length: 8 }, (_, at) => label("", [100, at * 20, 50, 10]));
  const { click } = await notes(steps, () =>
    steps.forEach((step, at) => setTimeout(() => step.rename(`step ${at}`), 150 + at * 30)),
  );
  expect((await click()).changes).toHaveLength(8);
});

test("a window that a click brings to the front is told, which confirms nothing", async () => {
  const { world, click } = await notes([], () => {});
  world.open("chat", { box: [200, 0, 99, 99] });
  expect(await click()).toMatchObject({
    effect: "unverified",
    changes: [{ kind: "activated", window: { app: "notes" } }],
  });
});

test("a page that comes without a word is found when the one before it goes", async () => {
  const stack = widget("group", "", { box: [0, 60, 200, 140] }, [button("First", [10, 70, 80, 30])]);
  const second = widget("group", "", { box: [0, 60, 200, 140] }, [button("Second", [10, 70, 80, 30])]);
  const { click } = await notes([stack], () => ((second.parent = stack), stack.replace([second])));
  expect((await click()).changes).toMatchObject([
    { kind: "appeared", element: { name: "Second" } },
    { kind: "went", element: { name: "First" } },
  ]);
});

test("a list's rows are told when they have changed, and not when it only says so", async () => {
  const cells = ["Pear", "Apple"].map((name, at) => widget("cell", name, { box: [10, 70 + 20 * at, 80, 20] }));
  const table = widget("table", "Fruit", { box: [0, 60, 200, 140] }, cells);
  const { click } = await notes([table], (_, frame) => {
    [cells[0].name, cells[1].name] = ["Apple", "Pear"];
    frame.root.emit!(table, "RowReordered", "", false);
  });
  expect((await click()).changes).toMatchObject([{ kind: "changed", with: [{ name: "Apple" }, { name: "Pear" }] }]);
  expect(await click()).toMatchObject({ effect: "unverified", changes: [] });
});

test("an empty box that goes confirms nothing", async () => {
  const { click, frame, go } = await notes([widget("group", "", { box: [10, 100, 80, 30] })], () =>
    frame.replace([go]),
  );
  expect(await click()).toMatchObject({ effect: "unverified", changes: [] });
});

test("what says that it shows has appeared only if it did not show before", async () => {
  const find = button("Find", [10, 100, 80, 30]);
  const { frame, click } = await notes([find], () => frame.root.emit!(find, "StateChanged", "showing", true));
  expect(await click()).toMatchObject({ effect: "unverified", changes: [] });
  find.set("showing", false);
  find.states.add("showing");
  expect(await click()).toMatchObject({ changes: [{ kind: "appeared", element: { name: "Find" } }] });
});

test.for([
  ["may be the same, confirms nothing", 7, "unverified"],
  ["has another length, confirms the click", 3, "confirmed"],
] as const)("a text that replaces one announced as spaces is told, and if it %s", async ([, spaces, effect]) => {
  const field = widget("textbox", "Notes", { box: [10, 100, 80, 30], text: "Apples" });
  const { click } = await notes([field], () => {
    field.text = " ".repeat(spaces);
    field.rename("Notes", "Apples");
  });
  expect(await click()).toMatchObject({ effect, changes: [{ kind: "changed", element: { value: "Apples" } }] });
});

test("a slider that announces the value that it had has not changed", async () => {
  const range = { value: 50, min: 0, max: 100 };
  const slider = widget("slider", "Volume", { box: [10, 100, 80, 30], range });
  const announce = () => slider.root.emit!(slider, "PropertyChange", "accessible-value", false);
  const { click } = await notes([slider], announce);
  expect(await click()).toMatchObject({ effect: "unverified", changes: [] });
  range.value = 70;
  expect(await click()).toMatchObject({ effect: "confirmed", changes: [{ element: { value: 70 } }] });
});

test("a tooltip without a role that goes is no change, and a text in the same place is one", async () => {
  const box = [0, 100, 80, 30] as const;
  const text = () => label("Back", [...box]);
  const group = (child: Widget) => widget("group", "", { box: [...box] }, [child]);
  const withoutLast = (_: World, frame: Widget) => frame.replace(frame.children.slice(0, -1));
  expect(await (await notes([group(group(text()))], withoutLast, "gtk4")).click()).toMatchObject({
    effect: "unverified",
  });
  expect(await (await notes([text()], withoutLast, "gtk4")).click()).toMatchObject({ changes: [{ kind: "went" }] });
});

test("rows that are made anew are told with their new refs, and confirm the click only if they read otherwise", async () => {
  const cellsOf = (...names: string[]) =>
    names.map((name, at) => widget("cell", name, { box: [10, 70 + 20 * at, 80, 20] }));
  const table = widget("table", "Fruit", { box: [0, 60, 200, 140] }, cellsOf("Pear", "Apple"));
  const { click } = await notes([table], (_, frame) => {
    table.children = cellsOf("Apple", "Pear").map((cell) => Object.assign(cell, { parent: table }));
    frame.root.emit!(table, "ModelChanged", "", false);
  });
  const told = [{ kind: "changed", with: [{ name: "Apple" }, { name: "Pear" }] }];
  expect(await click()).toMatchObject({ effect: "confirmed", changes: told });
  expect(await click()).toMatchObject({ effect: "unverified", changes: told });
});

test("a drop-down that announces its choice confirms the click only if it shows another", async () => {
  const zoom = widget("combobox", "100%", { box: [10, 100, 80, 30] });
  const { click } = await notes([zoom], (_, frame) => {
    zoom.rename("200%");
    frame.root.emit!(zoom, "SelectionChanged", "", false);
  });
  expect([(await click()).effect, (await click()).effect]).toEqual(["confirmed", "unverified"]);
});

test("a scroll bar that announces a value, which nobody had read, confirms nothing", async () => {
  const bar = widget("scrollbar", "", { box: [190, 60, 10, 140], range: { value: 5, min: 0, max: 9 } });
  const { frame, go, click } = await notes([], () =>
    frame.root.emit!(bar, "PropertyChange", "accessible-value", false),
  );
  frame.replace([go, bar]);
  expect(await click()).toMatchObject({ effect: "unverified", changes: [{ element: { role: "scrollbar" } }] });
});

test("a control that GTK 4 shows beside the target without a word is told, once", async () => {
  const extra = button("Extra", [10, 100, 80, 30]);
  const show = (_: World, frame: Widget) => frame.replace([frame.children[0], Object.assign(extra, { parent: frame })]);
  const { world, click } = await notes([], show, "gtk4");
  expect(await click()).toMatchObject({
    effect: "confirmed",
    changes: [{ kind: "appeared", element: { name: "Extra" } }],
  });
  await world.wait(1000);
  expect(await click()).toMatchObject({ effect: "unverified", changes: [] });
});
