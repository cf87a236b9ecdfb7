import { isDeepStrictEqual } from "node:util";
import type { z } from "zod";
import { TruepointError } from "../../contract/errors.js";
import { type AnyRequest, operations, type Request, type StepName } from "../../contract/operations.js";
import { type Scope, scopeOptions, viewOptions } from "../../contract/options.js";
import { parseTarget, targetFields } from "../../contract/target.js";
import type { Replay } from "../../contract/trace.js";
import { isWindowVerb, parsePosition } from "../../contract/verbs.js";
import type { Point } from "../../geometry/spaces.js";
import { imagePoint, layoutPoint } from "../../geometry/view.js";
import type { Element } from "../../targeting/tree/element.js";
import type { Context } from "../context.js";
import { aimInScope, pointOf, resolve, resolveElement } from "../targets/resolve.js";
import { viewOf } from "../targets/views.js";
import { fieldIn } from "../verbs/text.js";
import { windowFor } from "../windows/window-target.js";
import { lastingPoints } from "./lasting-points.js";
import { lastingScope, lastingWindow, sameClickOn, scopeAround } from "./lasting-target.js";
import { selectorFor } from "./selector.js";

type Step = Record<string, unknown>;
/** What a target becomes: a selector with its scope, or else a place. */
type Lasting = { target: string; scope: Scope; counted?: boolean } | { place: Point<"layout"> };

/** These say how a caller looked at the desktop, or name what will not be there again. */
const dropped = new Set([...Object.keys({ ...viewOptions, ...scopeOptions }), "then", "thenPath", "verify", "via"]);

/** Whether a call is a part of the job: an act, or a wait without which the next act would come too early. */
export function isReplayed(name: StepName, request: AnyRequest): boolean {
  return name === "wait" || (operations[name].acts && !(name === "workspace" && request.name === undefined));
}

/**
 * The steps of a plan that do what a call is about to do, in another run of its app. It is worked out before the call,
 * while the targets are still there, and it sends nothing.
 */
export async function replayOf(context: Context, name: StepName, request: AnyRequest): Promise<Replay> {
  const own = Object.entries(ownArguments(name, request));
  const step: Step = { action: name, ...Object.fromEntries(own.filter(([key]) => !dropped.has(key))) };
  if (name === "open" || name === "close") return { steps: [{ action: name, app: request.app, ...step }] };
  if (request.verb && isWindowVerb(request.verb)) return { steps: [await windowStep(context, step, request)] };
  const fields = targetFields.filter((field) => field in step);
  if (fields.length === 0) return { steps: [...(await focusing(context, request)), step] };

  const targets: Lasting[] = [];
  for (const field of fields) targets.push(await lasting(context, name, request, String(step[field])));
  const named = targets.filter((each) => "target" in each);
  const via = (request.via ?? [])
    .map(parseTarget)
    .flatMap((each) => ("pixel" in each ? pointOf(context, each.pixel) : []));
  const places = [...targets.flatMap((each) => ("place" in each ? each.place : [])), ...via];
  const { points, view } = places.length > 0 ? lastingPoints(context, places) : { points: [], view: {} };
  const written = targets.map((each) => ("target" in each ? each.target : points.shift()));
  // The ends of a drag may be in two apps.
  const scopes = [...named.map(({ scope }) => scope), ...(places.length > 0 ? [{ app: view.cropWindow }] : [])];
  const scope = scopes.every(({ app }) => app === scopes[0]?.app) ? scopes[0] : {};
  const whole = {
    ...step,
    ...Object.fromEntries(fields.map((field, index) => [field, written[index]])),
    ...(via.length > 0 && { via: points }),
    ...scope,
    // A name is found in a covered window as a point is.
    ...(request.background && context.view.isolated !== null && scope?.app && { cropWindow: scope.app, isolate: true }),
    ...view,
  };
  const caveat =
    places.length > 0
      ? `goes by a point, so it needs the ${view.cropWindow ? "window" : "desktop"} to be laid out as it was`
      : named.some(({ counted }) => counted)
        ? "tells its control from others of that name by their order"
        : undefined;
  return { steps: [whole], caveat };
}

/** The arguments that are not at their defaults. */
export function ownArguments(name: StepName, request: AnyRequest): Step {
  const fields: Record<string, z.ZodType | undefined> = operations[name].schema.shape;
  const isDefault = (key: string, value: unknown): boolean =>
    isDeepStrictEqual(value, fields[key]?.safeParse(undefined).data);
  return Object.fromEntries(Object.entries(request).filter(([key, value]) => !isDefault(key, value)));
}

/** `key` and `type` focus the window whose id they are given. */
async function focusing(context: Context, { window: id }: AnyRequest): Promise<Step[]> {
  const window = context.cache.windows.find((each) => each.id === id);
  return window ? [{ action: "act", verb: "activate", ...(await lastingWindow(context, window)) }] : [];
}

async function windowStep(context: Context, step: Step, request: AnyRequest): Promise<Step> {
  const found = await windowFor(context, request as Request<"act">).catch(ifAbsent);
  const window = found ? await lastingWindow(context, found[0]) : await lastingScope(context, request);
  if (request.verb !== "move-to" && request.verb !== "resize-to") return { ...step, ...window };
  // Their values are in the caller's pixels.
  const { scale } = context.view.transform;
  const position = request.verb === "move-to" && parsePosition(request.value ?? "");
  const moved =
    position && imagePoint(viewOf(context.cache.scene, { scale }, false), layoutPoint(context.view, position));
  return { ...step, ...window, ...(moved && { value: `${moved.x},${moved.y}` }), ...(scale !== 1 && { scale }) };
}

async function lasting(context: Context, name: StepName, request: AnyRequest, written: string): Promise<Lasting> {
  const target = parseTarget(written);
  if (target.form === "point") {
    const place = pointOf(context, target.pixel);
    const element = await meantAt(context, name, request, place);
    return (element && (await byName(element))) ?? { place };
  }
  if (target.form === "ref") {
    const [element] = await resolveElement(context, target, request, "present");
    const named = await byName(element);
    if (named) return named;
    const [{ point }] = await resolve(context, request, false, target);
    if (point) return { place: point };
    throw new TruepointError("no_bounds", `${written} has neither a name nor a place.`, {
      fix: "Name it in the plan.",
    });
  }
  // A name that was enough in one window may not be in all of its app's. One that is not there yet stays as it is.
  const narrowed = (request.window ?? request.pid) !== undefined;
  const found = narrowed && (await resolveElement(context, target, request, "present").catch(ifAbsent));
  return (
    (found && (await byName(found[0], written))) || { target: written, scope: await lastingScope(context, request) }
  );
}

/** The element that a point stands for, where the act does not depend on the point itself. */
async function meantAt(
  context: Context,
  name: StepName,
  scope: Scope,
  place: Point<"layout">,
): Promise<Element | null> {
  if (!["click", "act", "type"].includes(name)) return null;
  const aim = await aimInScope(context, place, scope);
  if (name === "click") return sameClickOn(aim);
  return name === "act" || (aim.element && (await fieldIn(aim.element))) ? aim.element : null;
}

async function byName(element: Element, written?: string): Promise<Lasting | null> {
  const scope = scopeAround(element.frame.window);
  const named = await selectorFor(element, scope, written).catch(ifAbsent);
  return named && { ...named, scope };
}

function ifAbsent(error: unknown): null {
  if (error instanceof TruepointError) return null;
  throw error;
}
