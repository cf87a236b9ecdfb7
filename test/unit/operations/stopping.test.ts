import { expect, test } from "vitest";
import { TruepointError } from "../../../src/contract/errors.js";
import { button, refused } from "../../memory/helpers.js";
import { widget } from "../../memory/widget.js";
import { World } from "../../memory/world.js";

test("a pause stops a sweep through a GTK 3 pane, and the failure says what had been sent", async () => {
  const world = new World();
  const bar = widget("scrollbar", "", { box: [190, 0, 10, 200], range: { value: 0, min: 0, max: 20_000 } });
  const far = widget("button", "Far", { without: ["showing"] });
  const app = world.start("notes", "gtk3");
  world.open(app, {}, [widget("scrollpane", "", { box: [0, 0, 200, 200] }, [far, bar])]);
  app.onValue = () => world.acts.length === 3 && void world.calls.pause();
  await expect(world.call("act", { verb: "scroll-into-view", target: 'button "Far"' })).rejects.toMatchObject({
    ...refused("paused", "yes"),
    steps: expect.arrayContaining([expect.stringContaining("CurrentValue")]),
  });
  expect(world.acts).toEqual(["Set", "Set", "Set"]);
});

test.for([
  ["click", {}],
  ["down", {}],
  ["scroll", { dy: 1 }],
])("%s is not sent to a denied window that has opened while it was aimed", async ([name, more]) => {
  const world = new World();
  const app = world.start("notes");
  world.open(app, {}, [widget("canvas", "", { box: [0, 0, 200, 200] })]);
  app.onCall = () => world.surfaces.length === 1 && void world.open("vault");
  const act = world.call(name, { target: "100,100", ...more }, { denyApps: ["vault"] });
  await expect(act).rejects.toMatchObject(refused("permission_denied"));
  expect(world.sent).toEqual([]);
});

test("typing into a point says that its click was sent, if the screen locks just after", async () => {
  const world = new World();
  world.open("notes");
  world.onSend = ({ what }) => (world.locked ||= what === "release");
  await expect(world.call("type", { text: "a", into: "100,100" })).rejects.toMatchObject(
    refused("screen_locked", "yes"),
  );
  expect(world.acts).toEqual(["press", "release"]);
});

test.for([[{}], [{ cropWindow: true }]])(
  "a verified click fails if its window is resized meanwhile (%j)",
  async ([view]) => {
    const world = new World();
    const window = world.open("notes");
    world.onSend = ({ what }) => what === "move" && void world.place(window, [50, 0, 300, 200]);
    const click = world.call("click", {
      target: "100,100",
      verify: true,
      ...(view.cropWindow && { cropWindow: window.id }),
    });
    await expect(click).rejects.toMatchObject(refused("stale_view"));
    expect(world.acts).toEqual([]);
  },
);

test("a drag waits for both of its ends within one timeout", async () => {
  const world = new World();
  const { frame } = world.open(world.start("notes"));
  setTimeout(() => frame!.replace([button("Bin")]), 900);
  const started = performance.now();
  const drag = world.call("drag", { from: 'button "File"', to: 'button "Bin"', timeoutMs: 1000 });
  await expect(drag).rejects.toMatchObject(refused("no_match"));
  expect(performance.now() - started).toBeLessThan(1100);
});

test.for([
  ["move", "no"],
  ["press", "maybe"],
  ["release", "yes"],
])("a click whose %s fails says that sent is %s", async ([step, sent]) => {
  const world = new World();
  world.open("notes");
  world.onSend = ({ what }) => {
    if (what === step) throw new Error("broken");
  };
  await expect(world.call("click", { target: "100,100" })).rejects.toMatchObject({ message: "broken", sent });
});

test("a wait that is cancelled does not claim that its time ran out", async () => {
  const world = new World();
  world.open(world.start("notes"), {}, [button("Save")]);
  const stop = new AbortController();
  setTimeout(() => stop.abort(new TruepointError("timeout", "Cancelled.", { fix: "" })), 200);
  const wait = world.call("wait", { target: 'button "Never"' }, {}, stop);
  await expect(wait).rejects.toMatchObject({ message: "Cancelled." });
});
