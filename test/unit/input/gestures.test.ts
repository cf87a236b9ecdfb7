import fc from "fast-check";
import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { modifiers } from "../../../src/contract/input.js";
import { clickAt, type Click, dragAlong, scrollAt, waypoints } from "../../../src/input/gestures.js";

const click: Click = {
  point: { x: 1, y: 1 },
  extent: { x: 0, y: 0, width: 9, height: 9 },
  button: "left",
  count: 1,
  modifiers: [],
};
const { signal } = new AbortController();

function recorder(after: (log: string[]) => void = () => {}) {
  const log: string[] = [];
  const note = async (entry: string) => {
    log.push(entry);
    after(log);
  };
  const change = (name: string, down: boolean) => note(`${down ? "+" : "-"}${name}`);
  const channel = {
    name: "xtest",
    move: () => note("move"),
    button: change,
    modifier: change,
    wheel: note,
    requireUp() {},
  };
  return { channel, log };
}

test("modifiers go down after the move, and come up last", async () => {
  const { channel, log } = recorder();
  await clickAt(channel, { ...click, count: 2, modifiers: ["ctrl", "shift", "ctrl"] }, signal);
  expect(log.join(" ")).toBe("move +ctrl +shift +left -left +left -left -shift -ctrl");
});

test("no two presses of a triple click fall in the same millisecond", async () => {
  const stamps = new Set<number>();
  const { channel } = recorder((log) => log.at(-1) === "+left" && stamps.add(Math.floor(performance.now())));
  await clickAt(channel, { ...click, count: 3 }, signal);
  expect(stamps.size).toBe(3);
});

test("a click's button stays down until the app has seen the press", async () => {
  const { channel, log } = recorder();
  await clickAt(channel, { ...click, pressed: () => setImmediate().then(() => void log.push("seen")) }, signal);
  expect(log.join(" ")).toBe("move +left seen -left");
});

test("wherever the channel fails, nothing stays down", async () => {
  const cases = fc.tuple(fc.subarray([...modifiers]), fc.integer({ min: 1, max: 3 }), fc.integer({ min: 1, max: 15 }));
  await fc.assert(
    fc.asyncProperty(cases, async ([held, count, failAt]) => {
      const { channel, log } = recorder((entries) => {
        if (entries.length === failAt) throw new Error("broken");
      });
      const error = await clickAt(channel, { ...click, count, modifiers: held }, signal).catch((thrown) => thrown);
      const names = (sign: string) => log.flatMap((entry) => (entry.startsWith(sign) ? [entry.slice(1)] : [])).sort();
      expect(names("-")).toEqual(names("+"));
      expect(error?.message).toBe(log.length >= failAt ? "broken" : undefined);
    }),
    { seed: 1 },
  );
});

test("an abort ends a triple click after the press that is under way", async () => {
  const [controller, stopped] = [new AbortController(), new Error("stopped")];
  const { channel, log } = recorder((entries) => entries.includes("+left") && controller.abort(stopped));
  await expect(clickAt(channel, { ...click, count: 3 }, controller.signal)).rejects.toBe(stopped);
  expect(log).toEqual(["move", "+left", "-left"]);
});

test("a drag that fails at any step lets go of its button and modifiers", async () => {
  const drag = {
    ...click,
    modifiers: ["alt"],
    path: [{ x: 40, y: 1 }],
    handled: async () => {},
    arrived: async () => {},
  };
  for (let failAt = 2; failAt <= 8; failAt++) {
    const { channel, log } = recorder((entries) => {
      if (entries.length === failAt) throw new Error("broken");
    });
    await expect(dragAlong(channel, drag, signal)).rejects.toThrow("broken");
    expect(log.slice(-2)).toEqual(failAt === 2 ? ["+alt", "-alt"] : ["-left", "-alt"]);
  }
});

test("scrolling is positive down and to the right", async () => {
  const { channel, log } = recorder();
  await scrollAt(channel, { ...click, dx: 1, dy: -2 }, signal);
  await scrollAt(channel, { ...click, dx: -1, dy: 1 }, signal);
  expect(log.join(" ")).toBe("move up up right move down left");
});

test("a drag passes each of its points, begins with a short step, and has motion in between", () => {
  const point = fc.record({ x: fc.integer({ min: -3000, max: 3000 }), y: fc.integer({ min: -3000, max: 3000 }) });
  fc.assert(
    fc.property(point, fc.array(point, { minLength: 1, maxLength: 5 }), (from, path) => {
      const stops = waypoints(from, path);
      expect(stops.filter((stop) => path.includes(stop))).toEqual(path);
      expect(stops.indexOf(path[0])).toBeGreaterThanOrEqual(2);
      expect(Math.hypot(stops[0].x - from.x, stops[0].y - from.y)).toBeLessThan(16.001);
      expect(stops.every(({ x, y }) => Number.isFinite(x + y))).toBe(true);
    }),
  );
});
