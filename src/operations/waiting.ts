import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { TruepointError } from "../contract/errors.js";
import type { ViewOptions } from "../contract/options.js";
import type { Point } from "../geometry/spaces.js";
import { requireNoPrompt } from "../targeting/guard.js";
import { type Context, look } from "./context.js";

const pollMs = 50;
const freshMs = 250;
/** These may pass: the window is yet to open, or the app to register or to answer. */
const passing = ["no_match", "accessibility_not_enabled", "timeout"];

/** A condition that does not hold yet. Saying why can be costly, and is left until the time is up. */
export class Unmet {
  constructor(readonly failure: () => TruepointError | Promise<TruepointError>) {}
}

/** The one wait loop. It looks at least once, and gives the probe's answer with the look that gave it. */
export async function until<T>(
  first: Context,
  view: ViewOptions,
  waitMs: number,
  probe: (context: Context) => Promise<T | Unmet>,
): Promise<[T, Context]> {
  const { services, sight } = first;
  const deadline = performance.now() + waitMs;
  for (let context = first; ; context = await look(services, view, sight.signal)) {
    const started = performance.now();
    const seen = await probe(context).catch(asUnmet);
    if (!(seen instanceof Unmet)) return [seen, context];
    const now = performance.now();
    if (now >= deadline) throw await seen.failure();
    // An app with a large tree gets as long for its own work as it spent on answering.
    await sleep(Math.min(Math.max(pollMs, now - started), deadline - now), null, { signal: sight.signal });
  }
}

function asUnmet(error: unknown): Unmet {
  if (error instanceof TruepointError && passing.includes(error.kind)) return new Unmet(() => error);
  throw error;
}

/** Whether the desktop may well have changed since then. */
export function isOld(time: number): boolean {
  return performance.now() - time >= freshMs;
}

/** A slow app can make a look old before it is acted on. Gives a new one if something else is at `point` by now. */
export async function lookIfChanged(old: Context, view: ViewOptions, point: Point<"layout">): Promise<Context | null> {
  const { services, sight } = old;
  if (!isOld(sight.takenAt) && !sight.outdated) return null;
  const now = await look(services, view, sight.signal);
  requireNoPrompt(services.guard, now.sight.scene);
  const [before, after] = [sight, now.sight].map((each) => {
    const surface = each.surfaceAt(point);
    return [each.scene.grab, surface?.id, surface?.bounds, surface?.content];
  });
  return isDeepStrictEqual(before, after) ? null : now;
}

/** A new look, after something has been done. */
export function lookAgain({ services, sight }: Context, view: ViewOptions): Promise<Context> {
  return look(services, view, sight.signal, true);
}
