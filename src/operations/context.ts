import type { OperationName, Request } from "../contract/operations.js";
import type { ViewOptions } from "../contract/options.js";
import type { Results } from "../contract/results/index.js";
import type { InlinePicture } from "../contract/results/observe.js";
import type { Scene, Surface } from "../desktops/desktop.js";
import type { Caller } from "../policy/gate.js";
import type { Refs } from "../targeting/refs/refs.js";
import type { Aim } from "../targeting/routing/aim.js";
import { SceneCache, type TargetingServices } from "../targeting/scene-cache.js";
import type { Element } from "../targeting/tree/element.js";
import type { Subscription } from "./events/subscription.js";
import type { Subscriptions } from "./events/subscriptions.js";
import type { AgentCursor } from "./state/agent-cursor.js";
import type { HeldInput } from "./state/held-input.js";
import type { Idleness } from "./state/idleness.js";
import type { Pacing } from "./state/pacing.js";
import { type NamedView, viewOf } from "./targets/views.js";

/** What lasts as long as the service, apart from the backends, which a handler reaches only through the gate. */
export interface ServiceState extends Omit<TargetingServices, "gate" | "progress"> {
  readonly version: string;
  readonly refs: Refs;
  readonly pacing: Pacing;
  readonly held: HeldInput;
  readonly cursor: AgentCursor;
  readonly subscriptions: Subscriptions<Subscription>;
}

/** What one call works with. */
export interface Services extends ServiceState, TargetingServices, Pick<Caller, "owner"> {
  readonly idleness: Idleness;
  readonly paused: boolean;
  /** There is one while a trace is on. */
  readonly observer?: CallObserver | null;
}

/** Hears what an act is about to work, which its result does not tell in full. */
export interface CallObserver {
  aimed(context: Context, aim: Aim): Promise<void>;
  /** Before each piece of a text is typed. A key between two fields is an empty one. */
  typing(context: Context, text: string, element: Element | null, window: Surface | null): Promise<void>;
}

/** One look at the desktop, in the caller's view. */
export interface Context {
  readonly services: Services;
  readonly cache: SceneCache;
  readonly view: NamedView;
  /** The scene in which the caller's points meant what they did. */
  readonly origin: Scene;
  /** What an act may still be interrupted for, to scroll to it. Only acts have this. */
  readonly mayScroll?: { readonly toRow: boolean; toTarget(target: string): boolean };
}

/** The client turns a picture into a file. */
export type Answer<Name extends OperationName> = Results[Name] extends { path: string }
  ? Omit<Results[Name], "path"> & InlinePicture
  : Results[Name];

export type Handlers<Names extends OperationName> = {
  [Name in Names]: (context: Context, request: Request<Name>) => Answer<Name> | Promise<Answer<Name>>;
};

/** A first look. `renew` lets the token of a view that has gone stale stand for its options. */
export async function look(services: Services, options: ViewOptions, renew = false): Promise<Context> {
  const scene = await services.gate.scene();
  return { services, cache: new SceneCache(services, scene), view: viewOf(scene, options, renew), origin: scene };
}

/** A later look of the same call, in the same view. */
export async function refreshContext(context: Context): Promise<Context> {
  return { ...context, cache: new SceneCache(context.services, await context.services.gate.scene()) };
}
