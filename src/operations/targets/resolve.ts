import { isDeepStrictEqual } from "node:util";
import { filterAsync } from "../../base/async.js";
import { TruepointError } from "../../contract/errors.js";
import type { Request } from "../../contract/operations.js";
import type { Scope } from "../../contract/options.js";
import type { ElementInfo, ImagePoint } from "../../contract/results/common.js";
import {
  type ElementTarget,
  formatTarget,
  lastStep,
  parseTarget,
  type Query,
  type Target,
} from "../../contract/target.js";
import { extentOf, surfaceAt, surfaceIn } from "../../desktops/scene.js";
import { sameRect } from "../../geometry/rect.js";
import type { Point } from "../../geometry/spaces.js";
import { exposure } from "../../targeting/placement/visibility.js";
import { narrowedToWords } from "../../targeting/placement/words.js";
import { gapReport, isPartial } from "../../targeting/query/gaps.js";
import { isExactly } from "../../targeting/query/match.js";
import { nearMisses } from "../../targeting/query/near-misses.js";
import { isScoped, requireInScope } from "../../targeting/query/scope.js";
import { searchScreenFirst } from "../../targeting/query/screen-first.js";
import { type Contents, type Found, search } from "../../targeting/query/search.js";
import { aimAtElement } from "../../targeting/routing/aim-element.js";
import { type Aim, aimAtPoint } from "../../targeting/routing/aim.js";
import { Element } from "../../targeting/tree/element.js";
import { isShown } from "../../targeting/tree/naming.js";
import { type Context, refreshContext } from "../context.js";
import { aimFromPixels } from "../pixels/aim.js";
import { type FromPixels, treeOrPixels } from "../pixels/or-pixels.js";
import { withoutTooltip } from "../pointer/tooltip.js";
import { OutOfView, requireCellInView, requireRowInView } from "../scrolling/out-of-view.js";
import { isScrolledAway } from "../scrolling/scrolled-away.js";
import { describeElement } from "./describe.js";
import { requireUncovered } from "./isolated.js";
import { placeOf, requirePlaces, requireScreen, staleView } from "./views.js";
import { Unmet, until } from "./waiting.js";

type Aiming = Partial<Request<"click">>;

/**
 * `ready` is visible and enabled, and `usable` allows for scrolling to it first. All but `readable` try a name on any
 * control when its role has no match.
 */
export type Readiness = "ready" | "usable" | "present" | "readable";

const maxCandidates = 10;
const popupDrawsMs = 1000;

/** Turns a request's target into an aim. An act waits for a named control; the context returned is the last look. */
export async function resolve(
  first: Context,
  request: Aiming,
  acts: boolean,
  target: Target | null = request.target === undefined ? null : parseTarget(request.target),
): Promise<[Aim, Context]> {
  if (!target) return [await aimInScope(first, currentPoint(first), request), first];
  if (target.form === "point") return [await aimInScope(first, pointOf(first, target.pixel), request), first];
  let [aim, context] = await aimByName(first, target, request, acts);
  const isAimed = async (): Promise<boolean> => {
    [aim, context] = await aimByName(await refreshContext(context), target, request, acts);
    return !isInUndrawnPopup(aim);
  };
  if (acts && isInUndrawnPopup(aim)) await first.services.progress.poll(isAimed, popupDrawsMs);
  if (!aim.pastTooltip || !acts || request.background || request.route === "action") return [aim, context];
  return aimByName(await withoutTooltip(context, aim.pastTooltip), target, request, acts);
}

/** A popup that the desktop does not list is found by its outline, which an app draws only after it has told of it. */
function isInUndrawnPopup({ element, action, reachable }: Aim): boolean {
  return !reachable && !action && Boolean(element?.space.popup && element.space.margin > 0);
}

async function aimByName(
  first: Context,
  target: ElementTarget,
  request: Aiming,
  acts: boolean,
): Promise<[Aim, Context]> {
  const source = formatTarget(target);
  const mayScroll = acts && first.mayScroll?.toTarget(source) === true;
  const need = mayScroll ? "usable" : acts ? "ready" : "present";
  const [element, context] = await resolveElement(first, target, request, need, aimFromPixels);
  if (!(element instanceof Element)) return [element, context];
  const words = target.form === "query" ? lastStep(target).words : null;
  const unlessAway = (error: unknown): never => {
    const isAway = mayScroll && error instanceof TruepointError && ["off_screen", "no_bounds"].includes(error.kind);
    throw isAway ? new OutOfView({ target: source, element, words }) : error;
  };
  const narrowed = words ? await narrowedToWords(element, words).catch(unlessAway) : element;
  const aim = await aimAtElement(narrowed, extentOf(context.cache.scene));
  if (mayScroll && (await isScrolledAway(aim))) throw new OutOfView({ target: source, element, words: null });
  return [aim, context];
}

/** The place that a caller's pixel means. It fails if the window there has moved or been resized since the call began. */
export function pointOf({ cache: { scene }, origin, view }: Context, pixel: ImagePoint): Point<"layout"> {
  if (!isDeepStrictEqual(scene.monitors, origin.monitors)) throw staleView("The monitors have changed.");
  const point = placeOf(scene, view, pixel);
  if (view.isolated !== null) requireUncovered(scene, view.isolated, point);
  for (const window of [origin, scene].flatMap((each) => surfaceAt(each, point) ?? [])) {
    const [before, now] = [origin, scene].map((each) => surfaceIn(each, window));
    if (window.kind === "window" && before && now && !sameRect(before.content, now.content))
      throw staleView(
        `Window ${window.id} has moved or changed its size, so the point is no longer on the same thing.`,
      );
  }
  return point;
}

export async function aimInScope({ cache }: Context, point: Point<"layout">, scope: Scope): Promise<Aim> {
  if (isScoped(scope)) requirePlaces(cache.scene);
  const aim = await aimAtPoint(cache, point);
  await requireInScope(cache, aim.window ?? cache.surfaceAt(point), scope);
  return aim;
}

/**
 * The one element that a target means, once it is as it needs to be. A point never waits. With `fromPixels`, words may
 * also be in a window without a tree.
 */
export async function resolveElement<Answer = never>(
  first: Context,
  target: Target,
  scope: Scope,
  need: Readiness,
  fromPixels: FromPixels<Answer> | null = null,
): Promise<[Element | NoInfer<Answer>, Context]> {
  if (target.form === "point") {
    const { element } = await aimInScope(first, pointOf(first, target.pixel), scope);
    if (element) return [element, first];
    throw new TruepointError("no_match", `No element is known at ${target.pixel.x},${target.pixel.y}.`, {
      fix: "`truepoint at` says why. A click on the point still works.",
    });
  }
  const inTrees = async (context: Context): Promise<Element | Unmet> => {
    const one = await uniqueMatch(context, target, scope, need !== "readable");
    if (!(one instanceof Unmet)) await requireCellInView(context, one);
    if (one instanceof Unmet || need === "present" || need === "readable") return one;
    return (await unmetReadiness(one, target, need, first.services.progress.timeoutMs)) ?? one;
  };
  return until(first, (context) => treeOrPixels(context, target, scope, () => inTrees(context), fromPixels));
}

function currentPoint({ services, cache }: Context): Point<"layout"> {
  requireScreen(cache.scene);
  const point = services.pacing.currentPoint(cache.scene.pointer);
  if (point) return point;
  throw new TruepointError("invalid_arguments", "This desktop does not say where the pointer is.", {
    fix: "Give a target, or move the pointer with `truepoint move` first.",
  });
}

export async function resolveRef({ services, cache }: Context, ref: string, scope: Scope): Promise<Element> {
  const element = await services.refs.resolve(cache, ref);
  await requireInScope(cache, element.frame.window, scope);
  return element;
}

async function uniqueMatch(
  context: Context,
  target: ElementTarget,
  scope: Scope,
  anyControl: boolean,
): Promise<Element | Unmet> {
  if (target.form === "ref") return resolveRef(context, target.ref, scope);
  const found = await searchScreenFirst(context.cache, target, scope, anyControl);
  await requireRowInView(context, target, found);
  const { matches } = found;
  // A browser may list a drop-down's options twice, and those without a box are not the ones on screen.
  const shown = await filterAsync(
    matches,
    async (each) => (await isShown(each)) && (each.box !== null || (await each.role()) !== "menuitem"),
  );
  const candidates = await narrowedToUsable(shown.length > 0 ? shown : matches);
  const [only] = candidates;
  if (!only) return new Unmet(() => noMatch(context, target, found));
  if (candidates.length > 1) {
    throw new TruepointError("ambiguous_target", `${candidates.length} elements match ${formatTarget(target)}.`, {
      fix: "Use the ref of the one that you mean, add :nth(N), or narrow the search to an app or window.",
      candidates: await describeCandidates(context, candidates),
    });
  }
  const gaps = found.gaps.filter(isPartial);
  if (gaps.length === 0 || (await isExactly(only, target))) return only;
  const { unresponsive } = gapReport(gaps);
  const details = {
    fix: "Give its exact role and name or its ref, or narrow the search to an app or window.",
    condition: `${formatTarget(target)} has exactly one match`,
    lastObserved: ["One inexact match in what was read.", ...gaps.map(({ message }) => message)].join(" "),
    candidates: await describeCandidates(context, [only]),
  };
  if (unresponsive.length > 0)
    throw new TruepointError(
      "timeout",
      `${unresponsive.join(", ")} did not answer, and may have a better match.`,
      details,
    );
  const mayPass = gaps.every(({ kind }) => kind === "still_changing");
  throw new TruepointError(
    mayPass ? "timeout" : "ambiguous_target",
    "What could not be read may have a better match.",
    details,
  );
}

/** Of several matches, the only one that is on screen and enabled is the one meant. */
async function narrowedToUsable(matches: Element[]): Promise<Element[]> {
  if (matches.length < 2) return matches;
  const usable = await filterAsync(matches, async (each) => {
    const { visibility } = await exposure(each, extentOf(each.frame.cache.scene));
    return visibility !== "offscreen" && visibility !== "covered" && each.enabled();
  });
  return usable.length === 1 ? usable : matches;
}

export function describeCandidates(context: Context, candidates: Element[]): Promise<ElementInfo[]> {
  return Promise.all(candidates.slice(0, maxCandidates).map((element) => describeElement(context, element, false)));
}

/** Says what was searched in vain, and offers the near misses. */
export async function noMatch(context: Context, query: Query, searched: Contents): Promise<TruepointError> {
  const { nodes, gaps } = searched;
  const candidates = await describeCandidates(context, await nearMisses(nodes, query));
  const unread = new Set(gaps.map(({ message }) => message));
  const [nearest] = candidates;
  const guess = nearest ? `Did you mean ${nearest.role} ${JSON.stringify(nearest.name)} (${nearest.ref})? ` : "";
  return new TruepointError(
    "no_match",
    `Nothing ${gaps.some(isPartial) ? "that could be read " : ""}matches ${formatTarget(query)}.`,
    {
      fix: `${guess}\`truepoint snapshot\` lists the controls that there are. What an app draws itself, such as a PDF's page or some grids, shows only in a screenshot.`,
      condition: `${formatTarget(query)} exists`,
      lastObserved: [`No match among ${nodes.length} elements.`, ...unread].join(" "),
      candidates,
    },
  );
}

async function unmetReadiness(
  element: Element,
  target: ElementTarget,
  need: Readiness,
  waitMs: number,
): Promise<Unmet | null> {
  const shown =
    (await isShown(element)) || (need === "usable" && (await element.toolkit.scrolledAwayBy(element)) !== null);
  const fault = !shown ? "hidden" : (await element.enabled()) ? null : "disabled";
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

/** `readAlso` is as for `search`. */
export async function matchesOf(
  context: Context,
  target: Target,
  scope: Scope,
  readAlso?: (matches: Element[]) => Promise<unknown>,
): Promise<Found> {
  if (target.form === "query") return search(context.cache, target, scope, false, readAlso);
  const element =
    target.form === "ref"
      ? await resolveRef(context, target.ref, scope)
      : (await aimInScope(context, pointOf(context, target.pixel), scope)).element;
  const matches = element ? [element] : [];
  return { matches, nodes: matches, gaps: [], treeless: null, extent: "whole" };
}
