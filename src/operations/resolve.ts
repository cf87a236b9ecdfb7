import { TruepointError } from "../contract/errors.js";
import type { Request } from "../contract/operations.js";
import type { Scope, ViewOptions } from "../contract/options.js";
import type { Element } from "../contract/results.js";
import {
  type ElementTarget,
  formatTarget,
  lastStep,
  parseTarget,
  type Query,
  type Target,
} from "../contract/target.js";
import type { Point } from "../geometry/spaces.js";
import { aimAtElement } from "../targeting/aim-element.js";
import { type Aim, aimAtPoint } from "../targeting/aim.js";
import { narrowedTo } from "../targeting/content.js";
import { requirePermitted } from "../targeting/guard.js";
import { isExactly } from "../targeting/match.js";
import { isShown, those } from "../targeting/naming.js";
import { nearMisses } from "../targeting/near-misses.js";
import type { Placed } from "../targeting/placed.js";
import { requireInScope } from "../targeting/scope.js";
import { mayBeScrolledAway } from "../targeting/scroll-position.js";
import { type Contents, search } from "../targeting/search.js";
import type { Context } from "./context.js";
import { describeElement } from "./describe.js";
import { withoutTooltip } from "./tooltip.js";
import { extentOf, placeOf, requirePlaces } from "./views.js";
import { lookIfChanged, Unmet, until } from "./waiting.js";

type Aiming = Partial<Request<"click">>;

/**
 * `ready` is visible and enabled, and `usable` allows for scrolling to it first. All but `readable` try a name on any
 * control when its role has no match.
 */
export type Need = "ready" | "usable" | "present" | "readable";

const mostCandidates = 10;

/**
 * Turns a request's target into an aim. A named control is waited for; the context returned is the last look.
 * `waitMs` is null for a read.
 */
export async function resolve(first: Context, request: Aiming, waitMs: number | null): Promise<[Aim, Context]> {
  const [aim, context] = await aimOnce(first, request, waitMs);
  const later = waitMs !== null && aim.point && (await lookIfChanged(context, request, aim.point));
  return later ? aimOnce(later, request, waitMs) : [aim, context];
}

async function aimOnce(first: Context, request: Aiming, waitMs: number | null): Promise<[Aim, Context]> {
  const target = request.target === undefined ? null : parseTarget(request.target);
  if (!target || target.form === "point") {
    const point = target ? placeOf(first.sight.scene, first.view, target.pixel) : currentPoint(first);
    return [await aimInScope(first, point, request), first];
  }
  const [aim, context] = await aimByName(first, target, request, waitMs);
  if (!aim.pastTooltip || waitMs === null || request.background || request.route === "action") return [aim, context];
  return aimByName(await withoutTooltip(context, aim.pastTooltip, request), target, request, waitMs);
}

async function aimByName(
  first: Context,
  target: ElementTarget,
  request: Aiming,
  waitMs: number | null,
): Promise<[Aim, Context]> {
  const [placed, context] = await resolveElement(
    first,
    target,
    request,
    waitMs === null ? "present" : "ready",
    waitMs ?? 0,
  );
  const words = target.form === "query" ? lastStep(target).words : null;
  return [await aimAtElement(words ? await narrowedTo(placed, words) : placed, extentOf(context.sight.scene)), context];
}

export async function aimInScope({ sight, services }: Context, point: Point<"layout">, scope: Scope): Promise<Aim> {
  const aim = await aimAtPoint(sight, point);
  const surface = aim.window ?? sight.surfaceAt(point);
  // What holds all input gets the click, whatever is drawn at the point.
  if (sight.scene.grab !== null) requirePermitted(services.guard, { app: sight.scene.grab });
  requirePermitted(services.guard, surface);
  await requireInScope(sight, surface, scope);
  return aim;
}

/** The one element that a target means, once it is as it needs to be. A point never waits. */
export async function resolveElement(
  first: Context,
  target: Target,
  request: Scope & ViewOptions,
  need: Need,
  waitMs: number,
): Promise<[Placed, Context]> {
  if (target.form === "point") {
    const { element } = await aimInScope(first, placeOf(first.sight.scene, first.view, target.pixel), request);
    if (element) return [element, first];
    throw new TruepointError("no_match", `No element is known at ${target.pixel.x},${target.pixel.y}.`, {
      fix: "`truepoint at` says why. A click on the point still works.",
    });
  }
  return until(first, request, waitMs, async (context) => {
    const one = await theOne(context, target, request, need !== "readable");
    if (one instanceof Unmet || need === "present" || need === "readable") return one;
    return (await unready(one, target, need, waitMs)) ?? one;
  });
}

function currentPoint({ services, sight }: Context): Point<"layout"> {
  requirePlaces(sight.scene);
  const point = services.pacing.currentPoint(sight.scene.pointer);
  if (point) return point;
  throw new TruepointError("invalid_arguments", "This desktop does not say where the pointer is.", {
    fix: "Give a target, or move the pointer with `truepoint move` first.",
  });
}

export async function resolveRef({ services, sight }: Context, ref: string, scope: Scope): Promise<Placed> {
  const placed = await services.refs.resolve(sight, ref);
  await requireInScope(sight, placed.frame.window, scope);
  return placed;
}

async function theOne(
  context: Context,
  target: ElementTarget,
  scope: Scope,
  anyControl: boolean,
): Promise<Placed | Unmet> {
  if (target.form === "ref") return resolveRef(context, target.ref, scope);
  const found = await search(context.sight, target, scope, anyControl);
  const { matches, unresponsive } = found;
  // Firefox lists a drop-down's options twice, and those without a box are not the ones on screen.
  const shown = await those(
    matches,
    async (each) => (await isShown(each)) && (each.box !== null || (await each.role()) !== "menuitem"),
  );
  const candidates = shown.length > 0 ? shown : matches;
  const [only] = candidates;
  if (!only) return new Unmet(() => noMatch(context, target, found));
  if (candidates.length > 1) {
    throw new TruepointError("ambiguous_target", `${candidates.length} elements match ${formatTarget(target)}.`, {
      fix: "Use the ref of the one that you mean, add :nth(N), or narrow the search to an app or window.",
      candidates: await describeCandidates(context, candidates),
    });
  }
  if (unresponsive.length === 0 || (await isExactly(only, target))) return only;
  throw new TruepointError("timeout", `${unresponsive.join(", ")} did not answer, and may have a better match.`, {
    fix: "Give the exact role and name, or narrow the search to an app or window.",
    condition: `${formatTarget(target)} has exactly one match`,
    lastObserved: "One inexact match in the apps that answered.",
  });
}

export function describeCandidates(context: Context, candidates: Placed[]): Promise<Element[]> {
  return Promise.all(candidates.slice(0, mostCandidates).map((placed) => describeElement(context, placed, false)));
}

/** Says what was searched in vain, and offers the near misses. */
export async function noMatch(context: Context, query: Query, searched: Contents): Promise<TruepointError> {
  const { nodes, unresponsive, warnings } = searched;
  const candidates = await describeCandidates(context, await nearMisses(nodes, query));
  const unread = [...unresponsive.map((app) => `${app} did not answer.`), ...warnings.map(({ message }) => message)];
  const [nearest] = candidates;
  const guess = nearest ? `Did you mean ${nearest.role} ${JSON.stringify(nearest.name)} (${nearest.ref})? ` : "";
  return new TruepointError("no_match", `Nothing matches ${formatTarget(query)}.`, {
    fix: `${guess}\`truepoint snapshot\` lists the controls that there are.`,
    condition: `${formatTarget(query)} exists`,
    lastObserved: [`No match among ${nodes.length} elements.`, ...unread].join(" "),
    candidates,
  });
}

async function unready(placed: Placed, target: ElementTarget, need: Need, waitMs: number): Promise<Unmet | null> {
  const shown = (await isShown(placed)) || (need === "usable" && (await mayBeScrolledAway(placed)) !== null);
  const fault = !shown ? "hidden" : (await placed.enabled()) ? null : "disabled";
  if (!fault) return null;
  return new Unmet(
    () =>
      new TruepointError("timeout", `${formatTarget(target)} was still ${fault} after ${waitMs} ms.`, {
        fix: "Do first whatever shows or enables it, or allow a longer timeout.",
        condition: `${formatTarget(target)} is visible and enabled`,
        lastObserved: `It is ${fault}.`,
      }),
  );
}
