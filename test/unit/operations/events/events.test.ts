import fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { EventBuffer } from "../../../../src/operations/events/buffer.js";
import { Subscriptions } from "../../../../src/operations/events/subscriptions.js";

const note = (time: number) => ({ kind: "state", detail: null, time });
const everyone = () => true;
afterEach(() => vi.useRealTimers());

test("every event is given, waiting or counted as dropped, and they keep their order", () => {
  fc.assert(
    fc.property(fc.array(fc.constantFrom("a", "b", "c"), { maxLength: 40 }), fc.nat(12), (sources, limit) => {
      const buffer = new EventBuffer(4);
      sources.forEach((source, time) => buffer.add(source, note(time), null));
      const { notes, dropped, left } = buffer.take(everyone, limit);
      expect(notes.length + dropped + left).toBe(sources.length);
      expect(notes.length + left).toBeLessThanOrEqual(12);
      expect(notes).toEqual(notes.toSorted((a, b) => a.time - b.time));
      expect(buffer.take(everyone, 99)).toMatchObject({ notes: { length: left }, dropped: 0 });
    }),
  );
});

test("repeated changes of one element are one event, and none is dropped", () => {
  const buffer = new EventBuffer(4);
  for (let time = 0; time < 100; time++) buffer.add("app", note(time), "text /field");
  expect(buffer.take(everyone, 10)).toMatchObject({ notes: [{ time: 99 }], dropped: 0, left: 0 });
});

test("a subscription lasts through a long poll, and expires a while after it", async () => {
  vi.useFakeTimers();
  const [subscriptions, stop] = [new Subscriptions(), vi.fn()];
  const handle = subscriptions.add({ stop }, 100);
  await subscriptions.using(handle, async () => vi.advanceTimersByTime(500));
  vi.advanceTimersByTime(99);
  expect(stop).not.toHaveBeenCalled();
  vi.advanceTimersByTime(1);
  expect(stop).toHaveBeenCalledOnce();
  expect(() => subscriptions.require(handle)).toThrow("has expired");
});

test("the number of subscriptions is bounded", () => {
  vi.useFakeTimers();
  const subscriptions = new Subscriptions();
  const add = () => subscriptions.add({ stop() {} }, 100);
  const [first] = Array.from({ length: 32 }, add);
  expect(add).toThrow("32 subscriptions");
  subscriptions.remove(first);
  expect(add).not.toThrow();
});
