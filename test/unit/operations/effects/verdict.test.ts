import { expect, test } from "vitest";
import { Refusal } from "../../../memory/app.js";
import { button, label } from "../../../memory/helpers.js";
import { widget } from "../../../memory/widget.js";
import { World } from "../../../memory/world.js";

test("a move of the focus confirms only an act whose aim is the focus", async () => {
  const world = new World();
  world.open(world.start("notes"), {}, [button("Dead"), widget("textbox", "Name", { box: [10, 100, 100, 30] })]);
  expect(await world.call("click", { target: 'button "Dead"', route: "raw" })).toMatchObject({ effect: "unverified" });
  expect(await world.call("click", { target: "textbox" })).toMatchObject({ evidence: [{ kind: "focus" }] });
  expect(await world.call("key", { chord: "Tab" })).toMatchObject({ evidence: [{ kind: "focus" }] });
});

test("a label that changes by itself does not confirm a click on it", async () => {
  const world = new World();
  const clock = label("0", [10, 10, 80, 30]);
  world.open(world.start("notes"), {}, [clock]);
  setInterval(() => (clock.name += "0"), 40);
  expect(await world.call("click", { target: "50,25" })).toMatchObject({ effect: "unverified" });
});

test("a clock does not confirm a verified click, whenever it ticks, and a stroke on the canvas does", async () => {
  for (let phase = 0; phase < 1000; phase += 100) {
    const world = new World();
    world.open("board", { box: [0, 0, 400, 300] });
    const start = performance.now() - phase;
    // Each second changes other pixels, as digits do.
    const drawClock = (fill) => {
      const x = 300 + 10 * Math.floor((performance.now() - start) / 1000);
      fill([x, 10, 8, 12], 0);
      fill([x + 2, 12, 4, 8], 200);
    };
    world.paint = drawClock;
    expect(await world.call("click", { target: "50,150", verify: true })).toMatchObject({ effect: "unverified" });
    if (phase > 0) continue;
    world.paint = (fill) => (drawClock(fill), world.acts.length > 2 && fill([40, 140, 20, 20], 0));
    expect(await world.call("click", { target: "50,150", verify: true })).toMatchObject({
      evidence: [{ kind: "pixels" }],
    });
  }
});

test("a digit that changes by one solid stroke is not taken for a cursor", async () => {
  for (let phase = 0; phase < 1000; phase += 100) {
    const world = new World();
    world.open("board", { box: [0, 0, 400, 300] });
    const start = performance.now() - phase;
    world.paint = (fill) =>
      fill(
        [
          300 + 10 * Math.floor((performance.now() - start) / 1000),
          10,
          90 - 10 * Math.floor((performance.now() - start) / 1000),
          12,
        ],
        0,
      );
    expect(await world.call("click", { target: "50,150", verify: true })).toMatchObject({ effect: "unverified" });
  }
});

test.for([
  ["click", {}],
  ["act", { verb: "press" }],
  ["act", { verb: "raw", value: "Press" }],
])("an action that quits its app is a success by %s %j", async ([name, more]) => {
  const world = new World();
  const app = world.start("notes");
  world.open(app, {}, [button("Quit", undefined, { onClick: () => world.end(app.pid) })]);
  expect(await world.call(name, { target: 'button "Quit"', ...more })).toMatchObject({ effect: "confirmed" });
});

test("an error reply that does not mean 'gone' is not taken for it", async () => {
  const world = new World();
  const app = world.start("notes");
  const save = button("Save");
  world.open(app, {}, [save]);
  const breakDown = () => {
    app.onCall = (_, own) => {
      if (own === save) throw new Refusal("org.freedesktop.DBus.Error.LimitsExceeded");
    };
  };
  save.spec.onClick = breakDown;
  expect(await world.call("click", { target: 'button "Save"' })).toMatchObject({ effect: "unverified" });
  await expect(world.call("wait", { target: 'button "Save"', until: "gone" })).rejects.toMatchObject({
    kind: "timeout",
  });
  expect(await world.call("find", { target: "button" })).toMatchObject({ total: 0, truncated: true });
});

test("activate is not confirmed when the desktop hands the focus elsewhere", async () => {
  const world = new World();
  const { id } = world.open("notes");
  const other = world.open("other");
  world.onRead = () => world.raise(other);
  expect(await world.call("act", { verb: "activate", target: `#${id}` })).toMatchObject({ effect: "unverified" });
});

const consequences = {
  state: (_world, _app, own) => own.set("checked", true),
  existence: (_world, _app, own) => own.parent.replace([]),
  window: (world, app) => world.open(app, { box: [200, 0, 100, 100] }),
};

test.for(Object.keys(consequences).flatMap((kind) => ["action", "raw"].map((route) => [kind, route])))(
  "a change of %s confirms a click by %s",
  async ([kind, route]) => {
    const world = new World();
    const app = world.start("notes");
    world.open(app, {}, [button("Go", undefined, { onClick: (own) => consequences[kind](world, app, own) })]);
    const result = await world.call("click", { target: "button", route });
    expect(result).toMatchObject({ route, effect: "confirmed" });
    expect(result.evidence).toContainEqual(expect.objectContaining({ kind }));
    expect(result.escalation).toBeUndefined();
  },
);

test.for([
  [
    "changes another control unannounced",
    (world, app, status) => (status.name = status.text = "Saved"),
    /Take a screenshot/,
    [],
  ],
  ["meets another app's new window", (world) => world.open("chat", { box: [200, 0, 99, 99] }), /Take a screenshot/, []],
  ["freezes its app", (world, app) => (app.frozen = true), /do not send it again/, [{ kind: "unresponsive" }]],
])("a click that %s is unverified, is sent once, and says what to do", async ([, happen, advice, warnings]) => {
  const world = new World();
  const app = world.start("notes");
  const status = label("Ready", [10, 100, 80, 30]);
  world.open(app, {}, [button("Save", undefined, { onClick: () => happen(world, app, status) }), status]);
  const result = await world.call("click", { target: "button" });
  expect(result).toMatchObject({ effect: "unverified", evidence: [], warnings });
  expect(result.escalation).toMatch(advice);
  expect(app.clicks).toEqual(["Save"]);
});
