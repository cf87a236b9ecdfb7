import { asTruepointError } from "../../contract/errors.js";
import type { OperationName, Request } from "../../contract/operations.js";
import { snapshotCaps } from "../../contract/operations/elements.js";
import type { Scope } from "../../contract/options.js";
import type { ActResult } from "../../contract/results/acts.js";
import type { Warning } from "../../contract/results/common.js";
import { surfacesIn } from "../../targeting/query/scope.js";
import { seenOutline } from "../../targeting/tree/seen.js";
import { settledScreenshot, untilSettled } from "../capture/settled.js";
import { type Context, look, refreshContext } from "../context.js";
import { snapshotOf } from "../observe/snapshot.js";
import { baselineOf, contentsAfter, diffOf } from "./diff.js";

type Acting = Partial<Request<"click">>;
type Then = (context: Context, reacted: boolean) => Promise<{ answer: ActResult["then"]; warnings: Warning[] }>;

/** Where there are no pictures, apps are given this long to come to rest. */
const idleMs = 1500;

/**
 * Called before an act, and gives what adds `then` to its result. By that time the act has happened, so a failure is a
 * warning, and not the act's own.
 */
export async function prepareThen(
  name: OperationName,
  request: Acting,
  first: Context,
): Promise<(result: ActResult) => Promise<ActResult>> {
  if (!request.then) return (result) => Promise.resolve(result);
  // The app that these name is not a scope.
  const scope: Scope = name === "open" || name === "close" ? {} : request;
  const follow = await thenOf(request, scope, first);
  return async (result) => {
    try {
      const { answer, warnings } = await follow(
        await look(first.services, request, true),
        result.effect === "confirmed",
      );
      return { ...result, warnings: [...result.warnings, ...warnings], then: answer };
    } catch (error) {
      const { kind, message } = asTruepointError(error);
      const warning = { kind, message: `The act was made, but there is no ${request.then}: ${message}` };
      return { ...result, warnings: [...result.warnings, warning], then: null };
    }
  };
}

async function thenOf(request: Acting, scope: Scope, before: Context): Promise<Then> {
  if (request.then === "screenshot") {
    return async (context, reacted) => {
      const { picture, warnings } = await settledScreenshot(context, request, request.thenPath ?? ".png", reacted);
      return { answer: picture, warnings };
    };
  }
  const baseline = request.then === "diff" ? await baselineOf(before, scope) : null;
  return async (first, reacted) => {
    const { scene } = first.cache;
    const isBlind = scene.placeless && !scene.hasScreen;
    if (isBlind) await first.services.idleness.until(scene.surfaces, idleMs);
    const { warnings } = isBlind ? { warnings: [] } : await untilSettled(first, request, reacted);
    const context = await refreshContext(first);
    if (baseline) return { answer: diffOf(baseline, await baselineOf(context, scope)), warnings };
    const left = (await surfacesIn(context.cache, scope)).length > 0 ? scope : {};
    return {
      answer: await snapshotOf(
        context,
        await contentsAfter(context, left, "unblocked", (nodes) => seenOutline(nodes, true)),
        snapshotCaps,
      ),
      warnings,
    };
  };
}
