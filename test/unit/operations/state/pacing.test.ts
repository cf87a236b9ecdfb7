import { expect, onTestFinished, test, vi } from "vitest";
import { Pacing } from "../../../../src/operations/state/pacing.js";
import { gtk3 } from "../../../../src/toolkits/registry.js";

const [here, there] = [
  { x: 10, y: 10 },
  { x: 300, y: 10 },
];

test("a raw click waits only where an app would count on from the last one", () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const pacing = new Pacing();
  expect(pacing.doubleClickWaitMs(here, "left", 2)).toBe(0);
  pacing.moved(here, "left");
  vi.advanceTimersByTime(120);
  expect(pacing.doubleClickWaitMs(here, "left", 1)).toBe(400);
  expect(pacing.doubleClickWaitMs(there, "left", 2)).toBe(400);
  expect(pacing.doubleClickWaitMs(there, "left", 1)).toBe(0);
  expect(pacing.doubleClickWaitMs(here, "right", 1)).toBe(0);

  pacing.moved(there, "left");
  expect(pacing.doubleClickWaitMs(here, "left", 1)).toBe(400);
  expect(pacing.doubleClickWaitMs(here, "left", 1, true)).toBe(0);
  expect(pacing.doubleClickWaitMs(there, "left", 1, true)).toBe(520);
  vi.advanceTimersByTime(400);
  expect(pacing.doubleClickWaitMs(here, "left", 1)).toBe(0);
});

test("a click in a GTK 3 menu waits out the half second after any raw click", () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const pacing = new Pacing();
  expect(pacing.waitAfterClickMs(gtk3.menuDeafMs)).toBe(0);
  pacing.moved(here, "right");
  vi.advanceTimersByTime(120);
  expect(pacing.waitAfterClickMs(gtk3.menuDeafMs)).toBe(400);
  vi.advanceTimersByTime(400);
  expect(pacing.waitAfterClickMs(gtk3.menuDeafMs)).toBe(0);
});

test("an act without a position follows the last action, until the pointer is moved", () => {
  const pacing = new Pacing();
  pacing.aimed(there, here);
  expect(pacing.currentPoint(here)).toBe(there);
  expect(pacing.currentPoint({ x: 50, y: 50 })).toEqual({ x: 50, y: 50 });
});
