import { setTimeout as sleep } from "node:timers/promises";
import { failureOf } from "../contract/errors.js";
import type { OperationName, Request } from "../contract/operations.js";
import { defaultTimeoutMs } from "../contract/options.js";
import type { ActResult } from "../contract/results.js";
import { parseTarget } from "../contract/target.js";
import { isWindowVerb } from "../contract/verbs.js";
import { untilAppIdle } from "../desktops/apps-idle.js";
import type { Surface } from "../desktops/desktop.js";
import { intersect, round } from "../geometry/rect.js";
import type { Rect } from "../geometry/spaces.js";
import { imageRect } from "../geometry/view.js";
import { noveltyIn } from "../imaging/novelty.js";
import { type Bitmap, toBitmap } from "../imaging/picture.js";
import { focusedWindow } from "../targeting/focused.js";
import { choose } from "./choose.js";
import type { Context } from "./context.js";
import { movesOnFocus } from "./focus-first.js";
import { KeyboardFocus } from "./keyboard-focus.js";
import { isBusy } from "./outcome.js";
import { resolve, resolveElement } from "./resolve.js";
import { untilSettled } from "./settled.js";
import { extentOf } from "./views.js";
import { lookAgain } from "./waiting.js";

type Acting = Partial<
  Request<"click"> & Request<"drag"> & Pick<Request<"type">, "into"> & Pick<Request<"act">, "verb">
>;
type Judge = (result: ActResult) => Promise<ActResult>;

/** Long enough to see both phases of a blinking cursor, and a tooltip appear. */
const watching = { pictures: 4, apartMs: 250 };
const idleMs = 500;
const aimed = new Set<OperationName>(["click", "down", "up", "drag", "scroll"]);

/** Called before an act. Gives what lets pixels confirm a result that the tree did not. */
export async function judgeOf(name: OperationName, request: Acting, first: Context): Promise<Judge> {
  // A move changes nothing but what is hovered.
  if (name === "move") return (result) => Promise.resolve(result);
  const { window, context, arrive } = await stageOf(name, request, first);
  const { desktop } = context.services;
  const { scene, signal } = context.sight;
  const region = (window && intersect(round(window.content), extentOf(scene))) ?? context.view.region;
  const picture = async (): Promise<Bitmap> => {
    await untilAppIdle(window?.pid ?? null, () => desktop.scene(), idleMs);
    return toBitmap(await desktop.capture(region, scene), region);
  };

  const unhovered = await picture();
  if ((await arrive()) === "moved") return judgeOf(name, request, await lookAgain(context, request));
  const before: Bitmap[] = [];
  while (before.push(await picture()) < watching.pictures) await sleep(watching.apartMs, null, { signal });

  return async (result) => {
    if (result.effect === "confirmed") return result;
    try {
      await untilSettled(await lookAgain(context, request), request);
      return judged(result, noveltyIn(await picture(), [unhovered], before), region, context);
    } catch (error) {
      const { kind, message } = failureOf(error, signal);
      return {
        ...result,
        warnings: [...result.warnings, { kind, message: `The act was made, but not verified: ${message}` }],
      };
    }
  };
}

/** The window that the act is in. `arrive` does beforehand what is not the act's effect: it focuses and hovers. */
async function stageOf(
  name: OperationName,
  request: Acting,
  first: Context,
): Promise<{ window: Surface | null; context: Context; arrive: () => Promise<"moved" | void> }> {
  const nothing = (): Promise<void> => Promise.resolve();
  const waitMs = request.timeoutMs ?? defaultTimeoutMs;
  const named = request.verb && !isWindowVerb(request.verb) ? request.target : request.into;
  if (named !== undefined) {
    const target = parseTarget(named);
    if (target.form === "point") {
      const [{ window }, context] = await resolve(first, { ...request, target: named }, waitMs);
      return { window, context, arrive: nothing };
    }
    const [{ frame }, context] = await resolveElement(first, target, request, "present", waitMs);
    return { window: frame.window, context, arrive: nothing };
  }
  if (name === "key" || name === "type") {
    const { window, context } = await KeyboardFocus.take(first, request);
    return { window, context, arrive: nothing };
  }
  if (!aimed.has(name)) return { window: null, context: first, arrive: nothing };

  const target = request.from ?? request.target;
  const [aim, context] = await resolve(first, { ...request, target }, waitMs);
  const { window, point } = aim;
  const { services, sight } = context;
  const raw = name !== "click" || (await choose(context, aim, request as Request<"click">)).route === "raw";
  const arrive = async (): Promise<"moved" | void> => {
    if (!point || request.background) return;
    sight.signal.throwIfAborted();
    const focuses = name === "click" || name === "down" || name === "drag";
    const targets = name === "drag" ? [target, request.to, ...(request.via ?? [])] : [target];
    if (focuses && window && focusedWindow(sight) !== window && (await movesOnFocus(context, window, point, targets)))
      return "moved";
    if (raw) await (await services.desktop.input()).channel.move(point, extentOf(sight.scene));
  };
  return { window, context, arrive };
}

function judged(
  result: ActResult,
  novelty: Rect<"image"> | null,
  region: Rect<"layout">,
  { view }: Context,
): ActResult {
  if (!novelty) {
    if (isBusy(result.warnings)) return result;
    const next =
      result.route === "action"
        ? "Click again with the raw route."
        : "Check the target with `at`, or take a screenshot.";
    return { ...result, escalation: `It was sent, and nothing changed in its window. ${next}` };
  }
  const { x, y, width, height } = imageRect(view, {
    x: region.x + novelty.x,
    y: region.y + novelty.y,
    width: novelty.width,
    height: novelty.height,
  });
  const evidence = [{ kind: "pixels" as const, detail: `the picture changed in ${x},${y},${x + width},${y + height}` }];
  return { ...result, effect: "confirmed", evidence, escalation: undefined };
}
