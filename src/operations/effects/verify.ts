import { asTruepointError } from "../../contract/errors.js";
import type { OperationName, Request } from "../../contract/operations.js";
import type { ActResult } from "../../contract/results/acts.js";
import { parseTarget } from "../../contract/target.js";
import { isWindowVerb } from "../../contract/verbs.js";
import type { Surface } from "../../desktops/desktop.js";
import { extentOf, focusedWindow } from "../../desktops/scene.js";
import { intersect, round } from "../../geometry/rect.js";
import type { Rect } from "../../geometry/spaces.js";
import { imageRect } from "../../geometry/view.js";
import { changedRegion } from "../../imaging/changed-region.js";
import { type Bitmap, toBitmap } from "../../imaging/picture.js";
import { captureOf } from "../capture/picture.js";
import { untilSettled } from "../capture/settled.js";
import { type Context, refreshContext } from "../context.js";
import { KeyboardFocus } from "../keyboard/keyboard-focus.js";
import { choose, OutOfReach } from "../pointer/choose-route.js";
import { focusFirst } from "../pointer/focus-first.js";
import { resolve, resolveElement } from "../targets/resolve.js";
import { isBusy } from "./verdict.js";

type Acting = Partial<
  Request<"click"> & Request<"drag"> & Pick<Request<"type">, "into"> & Pick<Request<"act">, "verb">
>;
type Verifier = (result: ActResult) => Promise<ActResult>;

/** Long enough to see both phases of a blinking cursor, and a clock's seconds turn. */
const watching = { pictures: 5, apartMs: 275 };
/** A highlight may fade in under the pointer. */
const hovering = { apartMs: 40, maxMs: 500 };
const idleMs = 500;
const aimed = new Set<OperationName>(["click", "down", "up", "drag", "scroll"]);

/** Called before an act. Gives what lets pixels confirm a result that the tree did not. */
export async function prepareVerify(name: OperationName, request: Acting, first: Context): Promise<Verifier> {
  // A move changes nothing but what is hovered.
  if (name === "move") return (result) => Promise.resolve(result);
  const { window, context, arrive } = await windowOfAct(name, request, first);
  const { idleness, progress } = context.services;
  const { scene } = context.cache;
  const region = (window && intersect(round(window.content), extentOf(scene))) ?? context.view.region;
  const picture = async (): Promise<Bitmap> => {
    await idleness.until([window], idleMs);
    const view = window && window.id !== context.view.isolated ? { ...context.view, isolated: null } : context.view;
    return toBitmap((await captureOf(await refreshContext({ ...context, view }), region)).capture, region);
  };

  const unhovered = await picture();
  const atRest = (before: Bitmap, now: Bitmap): boolean => changedRegion(now, [before]) === null;
  const earlier = (await arrive())
    ? [unhovered, (await progress.untilSteady(picture, atRest, hovering)).last]
    : [unhovered];

  /** Only a window that has changed is watched for what it changes by itself. */
  const changedByAct = async (): Promise<Rect<"image"> | null> => {
    const after = await picture();
    if (!changedRegion(after, earlier)) return null;
    const later = [after];
    while (later.length < watching.pictures) later.push(await progress.sleep(watching.apartMs).then(picture));
    return changedRegion(after, earlier, later);
  };

  return async (result) => {
    // A text that went in wrongly has changed the picture too.
    if (result.effect === "confirmed" || result.warnings.some(({ kind }) => kind === "text_differs")) return result;
    try {
      await untilSettled(await refreshContext(context), request, false);
      return withPixelEvidence(result, await changedByAct(), region, context);
    } catch (error) {
      const { kind, message } = asTruepointError(error);
      return {
        ...result,
        warnings: [...result.warnings, { kind, message: `The act was made, but not verified: ${message}` }],
      };
    }
  };
}

/** The window that the act is in. `arrive` does beforehand what is not the act's effect: it focuses and hovers, and says whether it has. */
async function windowOfAct(
  name: OperationName,
  request: Acting,
  first: Context,
): Promise<{ window: Surface | null; context: Context; arrive: () => Promise<boolean> }> {
  const nothing = (): Promise<boolean> => Promise.resolve(false);
  const named = request.verb && !isWindowVerb(request.verb) ? request.target : request.into;
  if (named !== undefined) {
    const target = parseTarget(named);
    if (target.form === "point") {
      const [{ window }, context] = await resolve(first, { ...request, target: named }, true);
      return { window, context, arrive: nothing };
    }
    const [{ frame }, context] = await resolveElement(first, target, request, "present");
    return { window: frame.window, context, arrive: nothing };
  }
  if (name === "key" || name === "type") {
    const { window, context } = await KeyboardFocus.take(first, request);
    return { window, context, arrive: nothing };
  }
  if (!aimed.has(name)) return { window: null, context: first, arrive: nothing };

  const target = request.from ?? request.target;
  const [aim, context] = await resolve(first, { ...request, target }, true);
  const { window, point } = aim;
  const { services, cache } = context;
  const raw =
    name !== "click" ||
    (await choose(context, aim, request as Request<"click">).catch(unlessOutOfReach))?.route === "raw";
  const arrive = async (): Promise<boolean> => {
    if (!point || request.background) return false;
    const focuses = ["click", "down", "drag"].includes(name) && window && focusedWindow(cache.scene) !== window;
    if (focuses) await focusFirst(context, window, point);
    if (raw) await (await services.gate.pointer(cache.scene)).move(point, extentOf(cache.scene));
    return raw || focuses === true;
  };
  return { window, context, arrive };
}

/** The click itself brings such a control within reach. */
function unlessOutOfReach(error: unknown): null {
  if (error instanceof OutOfReach) return null;
  throw error;
}

function withPixelEvidence(
  result: ActResult,
  changed: Rect<"image"> | null,
  region: Rect<"layout">,
  { view }: Context,
): ActResult {
  if (!changed) {
    if (isBusy(result.warnings)) return result;
    const next =
      result.route === "action"
        ? "Click again with the raw route."
        : "Check the target with `at`, or take a screenshot.";
    return { ...result, escalation: `It was sent, and nothing changed in its window. ${next}` };
  }
  const { x, y, width, height } = imageRect(view, {
    x: region.x + changed.x,
    y: region.y + changed.y,
    width: changed.width,
    height: changed.height,
  });
  const evidence = [{ kind: "pixels" as const, detail: `the picture changed in ${x},${y},${x + width},${y + height}` }];
  return { ...result, effect: "confirmed", evidence, escalation: undefined };
}
