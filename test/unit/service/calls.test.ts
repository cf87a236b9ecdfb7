import { expect, test } from "vitest";
import { TruepointError } from "../../../src/contract/errors.js";
import { button, refused } from "../../memory/helpers.js";
import { World } from "../../memory/world.js";

const cancelled = new TruepointError("timeout", "Cancelled.", { fix: "" });

function notes() {
  const world = new World();
  const app = world.start("notes");
  const frame = world.open(app, {}, [button("A"), button("B", [10, 50, 80, 30])]).frame!;
  /** Starts a call and leaves the clock alone. It settles with the result or the error. */
  const begin = (name: string, given: object, stop = new AbortController()) =>
    world.calls.run(name, given, { guard: {}, owner: {} }, stop).catch((error) => error);
  /** An act that holds the queue for a second, because its button is not there before then. */
  const beginSlowAct = () => {
    setTimeout(() => frame.replace([...frame.children, button("Late", [10, 100, 80, 30])]), 1000);
    return begin("click", { target: 'button "Late"' });
  };
  return { world, app, begin, beginSlowAct };
}

test("acts run in the order of their calls, and a failure does not hold up the next", async () => {
  const { world, app, begin, beginSlowAct } = notes();
  void beginSlowAct();
  void begin("click", { target: 'button "B"' });
  const failed = begin("click", { target: 'button "Never"', timeoutMs: 100 });
  await world.call("click", { target: 'button "A"' });
  expect([app.clicks, (await failed).kind]).toEqual([["Late", "B", "A"], "no_match"]);
});

test("one act's input is not mixed with another's", async () => {
  const { world, begin } = notes();
  void begin("key", { chord: "a", holdMs: 500 });
  await world.call("click", { target: "50,25", route: "raw" });
  expect(world.acts).toEqual(["key", "release", "press", "release"]);
});

test("an act's timeout counts from its turn", async () => {
  const { world, begin } = notes();
  void begin("key", { chord: "a", holdMs: 900 });
  const started = performance.now();
  await expect(world.call("click", { target: 'button "Never"', timeoutMs: 500 })).rejects.toMatchObject(
    refused("no_match"),
  );
  expect(performance.now() - started).toBeGreaterThanOrEqual(1400);
});

test.for([
  ["windows", {}],
  ["find", { target: "button" }],
  ["at", { target: "50,25" }],
  ["snapshot", {}],
])("%s does not wait behind an act", async ([name, given]) => {
  const { world, app, beginSlowAct } = notes();
  void beginSlowAct();
  await world.call(name, given);
  expect([app.clicks, world.calls.idle]).toEqual([[], false]);
  await world.wait(2000);
  expect([app.clicks, world.calls.idle]).toEqual([["Late"], true]);
});

test("an act that is cancelled in the queue ends at once, and never begins", async () => {
  const { world, app, beginSlowAct } = notes();
  void beginSlowAct();
  const stop = new AbortController();
  setTimeout(() => stop.abort(cancelled), 100);
  await expect(world.call("click", { target: 'button "A"' }, {}, stop)).rejects.toMatchObject({
    message: "Cancelled.",
    sent: "no",
  });
  expect(app.clicks).toEqual([]);
  await world.call("click", { target: 'button "B"' });
  expect(app.clicks).toEqual(["Late", "B"]);
});

test.for([
  ["down", { target: "150,150" }, "up", {}, "press"],
  ["key", { chord: "shift", down: true }, "key", { chord: "shift", up: true }, "key"],
])("after %s %j, a release that is cancelled in the queue still lets go", async ([down, held, up, given, pressed]) => {
  const { world, begin } = notes();
  const connection = {};
  await world.call(down, held, connection);
  void begin("click", { target: 'button "Never"', timeoutMs: 1000 });
  const stop = new AbortController();
  setTimeout(() => stop.abort(cancelled), 100);
  await world.call(up, given, connection, stop).catch(() => {});
  expect([world.acts, world.calls.idle]).toEqual([[pressed, "release"], true]);
});

test("a pause ends running and waiting acts, lets go, and refuses acts until a resume", async () => {
  const { world, app, begin, beginSlowAct } = notes();
  await world.call("key", { chord: "shift", down: true });
  const acts = [beginSlowAct(), begin("click", { target: 'button "A"' })];
  setTimeout(() => void world.calls.pause(), 100);
  await world.wait(2000);
  expect(await Promise.all(acts)).toMatchObject([refused("paused"), refused("paused")]);
  await expect(world.call("click", { target: 'button "A"' })).rejects.toMatchObject(refused("paused"));
  expect(await world.call("find", { target: 'button "A"' })).toMatchObject({ total: 1 });
  expect(world.acts).toEqual(["key", "release"]);

  world.calls.resume();
  await world.call("click", { target: 'button "B"' });
  expect(app.clicks).toEqual(["B"]);
});

test.for([
  ["click", { target: "50,25" }],
  ["type", { text: "a" }],
  ["key", { chord: "a" }],
  ["act", { verb: "press", target: 'button "A"' }],
  ["close", { app: "notes" }],
])("a read-only connection may look, and is refused %s", async ([name, given]) => {
  const { world } = notes();
  await expect(world.call(name, given, { readOnly: true })).rejects.toMatchObject(refused("permission_denied"));
  expect(await world.call("find", { target: "button" }, { readOnly: true })).toMatchObject({ total: 2 });
  expect(world.sent).toEqual([]);
});
