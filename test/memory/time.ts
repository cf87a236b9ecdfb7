import { onTestFinished, vi } from "vitest";

/** Pictures are scaled on other threads, in real time, for which the clock has to stand still. */
const imaging = vi.hoisted(() => new Set<Promise<unknown>>());

vi.mock("../../src/imaging/picture.js", async (original) => {
  const real = await original<Record<string, (...args: unknown[]) => Promise<unknown>>>();
  const counted = Object.entries(real).map(([name, work]) => [
    name,
    (...args: unknown[]) => {
      const done = work(...args).finally(() => imaging.delete(done));
      imaging.add(done);
      return done;
    },
  ]);
  return Object.fromEntries(counted);
});

export function useVirtualTime() {
  if (vi.isFakeTimers()) return vi.clearAllTimers();
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "setInterval", "clearInterval", "performance", "Date"] });
  onTestFinished(() => void vi.useRealTimers());
}

/** Settles as `work` does. Whenever that only waits, the clock jumps to the next timer. */
export async function inVirtualTime<T>(work: Promise<T>) {
  let settled = false;
  void work.catch(() => {}).finally(() => (settled = true));
  for (;;) {
    await new Promise((resolve) => setImmediate(resolve));
    if (settled) return work;
    if (imaging.size > 0) await Promise.allSettled(imaging);
    else vi.advanceTimersToNextTimer();
  }
}
