import { TruepointError } from "../contract/errors.js";
import type { ViewOptions } from "../contract/options.js";
import type { Refs } from "../targeting/refs.js";
import { type Senses, Sight } from "../targeting/sight.js";
import type { Pacing } from "./pacing.js";
import { type NamedView, viewOf } from "./views.js";

/** What lasts as long as the service. */
export interface Services extends Senses {
  readonly version: string;
  readonly refs: Refs;
  readonly pacing: Pacing;
}

/** One look at the desktop, in the caller's view. */
export interface Context {
  readonly services: Services;
  readonly sight: Sight;
  readonly view: NamedView;
}

/** `renew` lets the token of a view that has gone stale stand for its options. */
export async function look(
  services: Services,
  options: ViewOptions,
  signal: AbortSignal,
  renew = false,
): Promise<Context> {
  signal.throwIfAborted();
  const scene = services.desktop.scene();
  // A locked desktop may refuse to give a scene, and then the lock is the cause to report.
  scene.catch(() => {});
  if (await services.desktop.locked()) {
    throw new TruepointError("screen_locked", "The screen is locked.", { fix: "Unlock it, then try again." });
  }
  const sight = new Sight(services, await scene, signal);
  return { services, sight, view: viewOf(sight.scene, options, renew) };
}
