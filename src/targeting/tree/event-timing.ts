import type { EventTiming } from "./profile.js";

/** For a toolkit that announces a change as it makes it, or else when it lays out its next frame. */
export const withinFrame: EventTiming = { firstMs: 18, nextMs: 18, heldMs: 0 };

/** For one that collects its events on a timer, or has them come from another process. */
export const batched: EventTiming = { firstMs: 100, nextMs: 40, heldMs: 0 };

export function slowest(timings: readonly EventTiming[]): EventTiming {
  const most = (key: keyof EventTiming): number => Math.max(withinFrame[key], ...timings.map((each) => each[key]));
  return { firstMs: most("firstMs"), nextMs: most("nextMs"), heldMs: most("heldMs") };
}
