import { setTimeout as sleep } from "node:timers/promises";
import { TruepointError } from "../contract/errors.js";
import type { Request } from "../contract/operations.js";
import type { Scope } from "../contract/options.js";
import { type ElementTarget, formatTarget, parseTarget } from "../contract/target.js";
import type { Point } from "../geometry/spaces.js";
import { aimAtElement } from "../targeting/aim-element.js";
import { type Aim, aimAtPoint } from "../targeting/aim.js";
import { isExactly } from "../targeting/match.js";
import type { Placed } from "../targeting/placed.js";
import { requireInScope, search } from "../targeting/search.js";
import { type Context, look } from "./context.js";
import { describeElement } from "./describe.js";
import { extentOf, placeOf } from "./views.js";

type Aiming = Partial<Request<"click">>;

const pollMs = 50;
const mostCandidates = 10;

/** Turns a request's target into an aim. A named control is waited for; the context returned is the last look. */
export async function resolve(first: Context, request: Aiming, waitMs: number | null): Promise<[Aim, Context]> {
  const target = request.target === undefined ? null : parseTarget(request.target);
  if (!target || target.form === "point") {
    const point = target ? placeOf(first.sight.scene, first.view, target.pixel) : currentPoint(first);
    const aim = await aimAtPoint(first.sight, point);
    await requireInScope(first.sight, aim.window, request);
    return [aim, first];
  }

  const deadline = performance.now() + (waitMs ?? 0);
  for (let context = first; ; context = await look(first.services, request, first.sight.signal)) {
    const seen = await theOne(context, target, request).catch(asAbsence);
    const unmet = seen instanceof TruepointError ? seen : waitMs !== null && (await unready(seen, target, waitMs));
    if (!unmet) return [await aimAtElement(seen as Placed, extentOf(context.sight.scene)), context];
    if (performance.now() >= deadline) throw unmet;
    await sleep(pollMs, null, { signal: first.sight.signal });
  }
}

/** These may pass: the window is yet to open, or the app to register. */
function asAbsence(error: unknown): TruepointError {
  const passing = ["no_match", "accessibility_not_enabled", "timeout"];
  if (error instanceof TruepointError && passing.includes(error.kind)) return error;
  throw error;
}

function currentPoint({ services, sight }: Context): Point<"layout"> {
  const point = services.pacing.currentPoint(sight.scene.pointer);
  if (point) return point;
  throw new TruepointError("invalid_arguments", "This desktop does not say where the pointer is.", {
    fix: "Give a target, or move the pointer with `truepoint move` first.",
  });
}

async function theOne(context: Context, target: ElementTarget, scope: Scope): Promise<Placed> {
  if (target.form === "ref") {
    const placed = await context.services.refs.resolve(context.sight, target.ref);
    await requireInScope(context.sight, placed.frame.window, scope);
    return placed;
  }
  const { matches, unresponsive, warnings } = await search(context.sight, target, scope, true);
  const shown = await Promise.all(matches.map(isShown));
  const candidates = shown.includes(true) ? matches.filter((_, index) => shown[index]) : matches;
  const [only] = candidates;
  if (only && candidates.length === 1) {
    if (unresponsive.length === 0 || (await isExactly(only, target))) return only;
    throw new TruepointError("timeout", `${unresponsive.join(", ")} did not answer, and may have a better match.`, {
      fix: "Give the exact role and name, or narrow the search to an app or window.",
      condition: `${formatTarget(target)} has exactly one match`,
      lastObserved: "One inexact match in the apps that answered.",
    });
  }

  if (!only) {
    const unread = [...unresponsive.map((app) => `${app} did not answer.`), ...warnings.map(({ message }) => message)];
    throw new TruepointError("no_match", `Nothing matches ${formatTarget(target)}.`, {
      fix: `\`truepoint find ${target.role}\` lists the names that there are.`,
      condition: `${formatTarget(target)} exists`,
      lastObserved: ["No match.", ...unread].join(" "),
    });
  }
  throw new TruepointError("ambiguous_target", `${candidates.length} controls match ${formatTarget(target)}.`, {
    fix: "Use the ref of the one that you mean, or narrow the search to an app or window.",
    candidates: await Promise.all(
      candidates.slice(0, mostCandidates).map((placed) => describeElement(context, placed, false)),
    ),
  });
}

/** A control that is merely covered or scrolled out of view counts as shown. GTK 3 says the same of a closed menu. */
async function isShown({ node, frame }: Placed): Promise<boolean> {
  const states = await node.states();
  return states.has("showing") || (frame.toolkit !== "gtk3" && states.has("visible"));
}

async function unready(placed: Placed, target: ElementTarget, waitMs: number): Promise<TruepointError | null> {
  const fault = !(await isShown(placed)) ? "hidden" : (await placed.node.states()).enabled ? null : "disabled";
  if (!fault) return null;
  return new TruepointError("timeout", `${formatTarget(target)} was still ${fault} after ${waitMs} ms.`, {
    fix: "Do first whatever shows or enables it, or allow a longer timeout.",
    condition: `${formatTarget(target)} is visible and enabled`,
    lastObserved: `It is ${fault}.`,
  });
}
