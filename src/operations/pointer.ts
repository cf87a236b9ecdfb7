import type { Button, Modifier } from "../contract/input.js";
import type { Request } from "../contract/operations.js";
import type { ActResult } from "../contract/results.js";
import { parseTarget } from "../contract/target.js";
import { extentOf } from "../desktops/scene.js";
import { encloses } from "../geometry/rect.js";
import type { Point } from "../geometry/spaces.js";
import { dragAlong, holding, moveTo, scrollAt } from "../input/gestures.js";
import { Outdated } from "../policy/outdated.js";
import type { Aim } from "../targeting/aim.js";
import { refusal } from "./choose.js";
import type { Context } from "./context.js";
import { focusFirst } from "./focus-first.js";
import { byRawInput } from "./outcome.js";
import { pointOf, resolve } from "./resolve.js";
import { waitFirst } from "./waiting.js";

const reason = "pointer_only";
const otherwise = "check the point with `at`";
/** How long a drag waits, at each of its three turning points, for an app that is busy. */
const dragPatienceMs = 500;

const holdName = (button: Button): string => `button ${button}`;

async function locate(
  first: Context,
  request: Omit<Request<"move">, "target">,
  target: string | undefined,
): Promise<{ aim: Aim; point: Point<"layout">; context: Context }> {
  // To open the input devices can take seconds, by which the aim must not be older.
  await first.services.gate.openInput();
  const [aim, context] = await resolve(first, { ...request, target }, true);
  if (aim.point) return { aim, point: aim.point, context };
  throw refusal(aim, "covered", "");
}

/** A press that closely follows a click there would be a double click. */
function waitOutLastClick(context: Context, button: Button, point: Point<"layout">): Promise<void> {
  const waitMs = context.services.pacing.doubleClickWaitMs(point, button, 1);
  return waitFirst(context, waitMs, "it came too soon after the last click");
}

export async function move(first: Context, request: Request<"move">): Promise<ActResult> {
  const { aim, point, context } = await locate(first, request, request.target);
  const { services, sight } = context;
  const pointer = await services.gate.pointer(sight.scene, { moveIsAct: true });
  const send = async (): Promise<void> => {
    await moveTo(pointer, point, extentOf(sight.scene), request.modifiers);
    services.pacing.moved(point, null);
  };
  return byRawInput(context, aim, { via: pointer.name, reason, otherwise: "the control shows nothing on hover", send });
}

export async function down(first: Context, request: Request<"down">): Promise<ActResult> {
  const { aim, point, context } = await locate(first, request, request.target);
  const { button, modifiers } = request;
  await waitOutLastClick(context, button, point);
  const { gate, held, owner, pacing } = context.services;
  const pointer = await gate.pointer(context.sight.scene);
  pointer.requireUp(button);
  const pressed: Modifier[] = [];
  const release = async (): Promise<void> => {
    await Promise.allSettled([pointer.button(button, false)]);
    for (const modifier of pressed.toReversed()) await pointer.modifier(modifier, false).catch(console.error);
  };
  const send = async (): Promise<void> => {
    await pointer.move(point, extentOf(context.sight.scene));
    pacing.moved(point, null);
    held.keep(holdName(button), owner, release);
    try {
      for (const modifier of modifiers) {
        pressed.push(modifier);
        await pointer.modifier(modifier, true);
      }
      await pointer.button(button, true);
    } catch (error) {
      await held.release(holdName(button));
      throw error;
    }
  };
  return byRawInput(context, aim, { via: pointer.name, reason, otherwise: "go on with `move` and `up`", send });
}

/** A button that has nowhere to go comes up where it is, as after any failure of a release. */
export async function up(first: Context, request: Request<"up">): Promise<ActResult> {
  const { gate, held, pacing, progress } = first.services;
  const { button, modifiers, target } = request;
  const { aim, point, context } = await locate(first, request, target);
  const pointer = await gate.pointer(context.sight.scene);
  const wasDown = held.has(holdName(button));
  const send = async (): Promise<void> => {
    if (target !== undefined) await pointer.move(point, extentOf(context.sight.scene));
    await holding(pointer, modifiers, async () => {
      await gate.untilIdle([aim.window], dragPatienceMs);
      await progress.send("a release", () => held.release(holdName(button)));
    });
    pacing.moved(point, wasDown ? button : null);
  };
  const result = await byRawInput(context, aim, { via: pointer.name, reason, otherwise, send });
  const notDown = { kind: "not_down", message: `The ${button} button was not down.` };
  return wasDown ? result : { ...result, warnings: [...result.warnings, notDown] };
}

export async function drag(first: Context, request: Request<"drag">): Promise<ActResult> {
  const end = await locate(first, request, request.to);
  const { aim, point, context } = await locate(end.context, request, request.from);
  if (context !== end.context) throw new Outdated("what was waited for may have pushed the other end aside");
  await waitOutLastClick(context, request.button, point);
  const { services, sight } = context;
  const { gate, progress, pacing } = services;
  const { window } = aim;
  const via = request.via
    .map(parseTarget)
    .flatMap((each) => (each.form === "point" ? pointOf(context, each.pixel) : []));
  for (const each of via) gate.access.requireAt(sight.scene, each);
  // The press would focus it, and a scrolling layout would then bring it into view in the middle of the drag.
  if (window && !window.focused && !sight.scene.monitors.some(({ bounds }) => encloses(bounds, window.content)))
    await focusFirst(context, window, point);
  const pointer = await gate.pointer(sight.scene);
  const handled = (): Promise<void> => gate.untilIdle([window, end.aim.window], dragPatienceMs);
  const send = async (): Promise<void> => {
    const path = [...via, end.point];
    await dragAlong(pointer, { ...request, point, path, extent: extentOf(sight.scene), handled }, progress.signal);
    pacing.moved(end.point, request.button);
  };
  return byRawInput(context, aim, { via: pointer.name, reason, otherwise, send });
}

export async function scroll(first: Context, request: Request<"scroll">): Promise<ActResult> {
  const { aim, point, context } = await locate(first, request, request.target);
  const { services, sight } = context;
  const pointer = await services.gate.pointer(sight.scene);
  const send = async (): Promise<void> => {
    const x11 = aim.window?.protocol === "x11";
    await scrollAt(pointer, { ...request, point, extent: extentOf(sight.scene), x11 }, services.progress.signal);
    services.pacing.moved(point, null);
  };
  const noFurther = "nothing there scrolls that way, or no further";
  return byRawInput(context, aim, { via: pointer.name, reason, otherwise: noFurther, send });
}
