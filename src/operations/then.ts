import { failureOf } from "../contract/errors.js";
import type { OperationName, Request } from "../contract/operations.js";
import { snapshotCaps } from "../contract/operations/elements.js";
import type { Scope } from "../contract/options.js";
import type { ActResult, Warning } from "../contract/results.js";
import { untilAppsIdle } from "../desktops/apps-idle.js";
import { surfacesIn } from "../targeting/scope.js";
import { type Context, look, type Services } from "./context.js";
import { baselineOf, contentsAfter, diffOf } from "./diff.js";
import { settledScreenshot, untilSettled } from "./settled.js";
import { snapshotOf } from "./snapshot.js";
import { lookAgain } from "./waiting.js";

type Acting = Partial<Request<"click">>;
type Follow = (context: Context) => Promise<{ answer: ActResult["then"]; warnings: Warning[] }>;

/**
 * Called before an act, and gives what adds `then` to its result. By that time the act has happened, so a failure is a
 * warning, and not the act's own.
 */
export async function sequelOf(
  name: OperationName,
  request: Acting,
  services: Services,
  signal: AbortSignal,
): Promise<(result: ActResult) => Promise<ActResult>> {
  if (!request.then) return (result) => Promise.resolve(result);
  // The app that these name is not a scope.
  const scope: Scope = name === "open" || name === "close" ? {} : request;
  const follow = await followerOf(request, scope, () => look(services, request, signal));
  return async (result) => {
    try {
      const { answer, warnings } = await follow(await look(services, request, signal, true));
      return { ...result, warnings: [...result.warnings, ...warnings], then: answer };
    } catch (error) {
      const { kind, message } = failureOf(error, signal);
      const warning = { kind, message: `The act was made, but there is no ${request.then}: ${message}` };
      return { ...result, warnings: [...result.warnings, warning], then: null };
    }
  };
}

async function followerOf(request: Acting, scope: Scope, lookNow: () => Promise<Context>): Promise<Follow> {
  if (request.then === "screenshot") {
    return async (context) => {
      const { picture, warnings } = await settledScreenshot(context, request, request.thenPath ?? ".png");
      return { answer: picture, warnings };
    };
  }
  const before = request.then === "diff" ? await baselineOf(await lookNow(), scope) : null;
  return async (first) => {
    const { scene } = first.sight;
    if (scene.placeless) await untilAppsIdle(scene);
    const { warnings } = scene.placeless ? { warnings: [] } : await untilSettled(first, request);
    const context = await lookAgain(first, request);
    if (before) return { answer: diffOf(before, await baselineOf(context, scope)), warnings };
    const left = (await surfacesIn(context.sight, scope)).length > 0 ? scope : {};
    return {
      answer: await snapshotOf(context, await contentsAfter(context, left, "unblocked"), snapshotCaps),
      warnings,
    };
  };
}
