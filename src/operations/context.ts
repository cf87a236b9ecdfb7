import { TruepointError } from "../contract/errors.js";
import type { Guard } from "../contract/guard.js";
import type { OperationName, Request } from "../contract/operations.js";
import type { ViewOptions } from "../contract/options.js";
import type { InlinePicture, Results } from "../contract/results.js";
import type { Scene } from "../desktops/desktop.js";
import type { Host } from "../desktops/host.js";
import type { Refs } from "../targeting/refs.js";
import { type Senses, Sight } from "../targeting/sight.js";
import type { AgentCursor } from "./agent-cursor.js";
import type { Subscription } from "./events/subscription.js";
import type { Subscriptions } from "./events/subscriptions.js";
import type { Held } from "./held.js";
import type { Pacing } from "./pacing.js";
import { type NamedView, viewOf } from "./views.js";

/** What lasts as long as the service. */
export interface Lasting extends Omit<Senses, "guard"> {
  readonly version: string;
  readonly host: Host;
  readonly refs: Refs;
  readonly pacing: Pacing;
  readonly held: Held;
  readonly cursor: AgentCursor;
  readonly subscriptions: Subscriptions<Subscription>;
}

export interface Caller {
  readonly guard: Guard;
  /** The connection with whose end what this call leaves down comes up. A command line has none. */
  readonly owner: object | null;
  readonly pid: number | null;
}

/** What one call works with. */
export interface Services extends Lasting, Caller {
  readonly paused: boolean;
}

/** One look at the desktop, in the caller's view. */
export interface Context {
  readonly services: Services;
  readonly sight: Sight;
  readonly view: NamedView;
}

/** The client turns a picture into a file. */
export type Answer<Name extends OperationName> = Results[Name] extends { path: string }
  ? Omit<Results[Name], "path"> & InlinePicture
  : Results[Name];

export type Handlers<Names extends OperationName> = {
  [Name in Names]: (context: Context, request: Request<Name>) => Answer<Name> | Promise<Answer<Name>>;
};

/** `renew` lets the token of a view that has gone stale stand for its options. */
export async function look(
  services: Services,
  options: ViewOptions,
  signal: AbortSignal,
  renew = false,
): Promise<Context> {
  signal.throwIfAborted();
  const sight = new Sight(services, await unlockedScene(services), signal);
  return { services, sight, view: viewOf(sight.scene, options, renew) };
}

export async function unlockedScene({ desktop }: Services): Promise<Scene> {
  const scene = desktop.scene();
  // A locked desktop may refuse to give a scene, and then the lock is the cause to report.
  scene.catch(() => {});
  if (!(await desktop.locked())) return scene;
  throw new TruepointError("screen_locked", "The screen is locked.", { fix: "Unlock it, then try again." });
}
