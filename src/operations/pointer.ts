import { setTimeout as sleep } from "node:timers/promises";
import { afterSending } from "../contract/errors.js";
import type { Button, Modifier } from "../contract/input.js";
import type { Request } from "../contract/operations.js";
import { defaultTimeoutMs } from "../contract/options.js";
import type { ActResult } from "../contract/results.js";
import { parseTarget } from "../contract/target.js";
import { untilAppIdle } from "../desktops/apps-idle.js";
import { encloses } from "../geometry/rect.js";
import type { Point } from "../geometry/spaces.js";
import { dragAlong, holding, moveTo, scrollAt } from "../input/gestures.js";
import type { Aim } from "../targeting/aim.js";
import { describeAim, refusal } from "./choose.js";
import { type Context, look } from "./context.js";
import { movesOnFocus } from "./focus-first.js";
import { byRawInput, settleMs, verdict } from "./outcome.js";
import { resolve } from "./resolve.js";
import { Watch } from "./verdict.js";
import { extentOf, placeOf } from "./views.js";
import { lookAgain } from "./waiting.js";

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
  await first.services.desktop.input();
  const [aim, context] = await resolve(first, { ...request, target }, request.timeoutMs ?? defaultTimeoutMs);
  if (aim.point) return { aim, point: aim.point, context };
  throw refusal(aim, "covered", "");
}

/** A press that closely follows a click there would be a double click. Null when there is no need to wait. */
async function afterPause(
  { services, sight }: Context,
  request: Request<"down" | "drag">,
  point: Point<"layout">,
): Promise<Context | null> {
  const waitMs = services.pacing.doubleClickWaitMs(point, request.button, 1);
  if (waitMs === 0) return null;
  await sleep(Math.ceil(waitMs), null, { signal: sight.signal });
  return look(services, request, sight.signal);
}

export async function move(first: Context, request: Request<"move">): Promise<ActResult> {
  const { aim, point, context } = await locate(first, request, request.target);
  const { services, sight } = context;
  const { channel } = await services.desktop.input();
  const described = await describeAim(context, aim, false);
  const send = async (): Promise<void> => {
    sight.signal.throwIfAborted();
    await moveTo(channel, point, extentOf(sight.scene), request.modifiers).catch((error: unknown) => {
      throw afterSending(error, "maybe");
    });
    services.pacing.moved(point, null);
  };
  const evidence = await new Watch(services.desktop, sight.scene, aim).around(send, settleMs);
  const outcome = verdict(evidence, [], "the control shows nothing on hover");
  return { ...described, route: "raw", via: channel.name, reason, ...outcome };
}

export async function down(first: Context, request: Request<"down">): Promise<ActResult> {
  const { aim, point, context } = await locate(first, request, request.target);
  const later = await afterPause(context, request, point);
  if (later) return down(later, request);
  const { desktop, held, owner, pacing } = context.services;
  const { button, modifiers } = request;
  const { channel } = await desktop.input();
  channel.requireUp(button);
  const pressed: Modifier[] = [];
  const release = async (): Promise<void> => {
    await Promise.allSettled([channel.button(button, false)]);
    for (const modifier of pressed.toReversed()) await channel.modifier(modifier, false).catch(console.error);
  };
  const send = async (): Promise<void> => {
    await channel.move(point, extentOf(context.sight.scene));
    pacing.moved(point, null);
    held.keep(holdName(button), owner, release);
    try {
      for (const modifier of modifiers) {
        pressed.push(modifier);
        await channel.modifier(modifier, true);
      }
      await channel.button(button, true);
    } catch (error) {
      await held.release(holdName(button));
      throw afterSending(error, "maybe");
    }
  };
  return byRawInput(context, aim, { channel, reason, otherwise: "go on with `move` and `up`", send });
}

export async function up(first: Context, request: Request<"up">): Promise<ActResult> {
  const { desktop, held, pacing } = first.services;
  const { button, modifiers, target } = request;
  // A button that has nowhere to go comes up where it is.
  const { aim, point, context } = await locate(first, request, target).catch(async (error: unknown) => {
    throw (await held.release(holdName(button))) ? afterSending(error, "yes") : error;
  });
  const { channel } = await desktop.input();
  const wasDown = held.has(holdName(button));
  const send = async (): Promise<void> => {
    try {
      if (target !== undefined) await channel.move(point, extentOf(context.sight.scene));
      await holding(channel, modifiers, async () => {
        await appIdle(context, aim);
        await held.release(holdName(button));
      });
    } catch (error) {
      await held.release(holdName(button));
      throw afterSending(error, "maybe");
    }
    pacing.moved(point, wasDown ? button : null);
  };
  const result = await byRawInput(context, aim, { channel, reason, otherwise, send });
  const notDown = { kind: "not_down", message: `The ${button} button was not down.` };
  return wasDown ? result : { ...result, warnings: [...result.warnings, notDown] };
}

export async function drag(first: Context, request: Request<"drag">): Promise<ActResult> {
  const early = await locate(first, request, request.to);
  const { aim, point, context } = await locate(early.context, request, request.from);
  // What was waited for may have pushed the other end aside.
  const end = context === early.context ? early : await locate(context, { ...request, timeoutMs: 0 }, request.to);
  const later = await afterPause(context, request, point);
  if (later) return drag(later, request);
  const { services, sight, view } = context;
  const { window } = aim;
  // The press would focus it, and a scrolling layout would then bring it into view in the middle of the drag.
  if (window && !window.focused && !sight.scene.monitors.some(({ bounds }) => encloses(bounds, window.content))) {
    const moved = await movesOnFocus(context, window, point, [request.from, request.to, ...request.via]);
    if (moved) return drag(await lookAgain(context, request), request);
  }
  const via = request.via
    .map(parseTarget)
    .flatMap((each) => (each.form === "point" ? placeOf(sight.scene, view, each.pixel) : []));
  const { channel } = await services.desktop.input();
  const handled = async (): Promise<void> => {
    for (const each of end.aim.window?.pid === aim.window?.pid ? [aim] : [aim, end.aim]) await appIdle(context, each);
  };
  const send = async (): Promise<void> => {
    const path = [...via, end.point];
    await dragAlong(channel, { ...request, point, path, extent: extentOf(sight.scene), handled }, sight.signal);
    services.pacing.moved(end.point, request.button);
  };
  return byRawInput(context, aim, { channel, reason, otherwise, send });
}

export async function scroll(first: Context, request: Request<"scroll">): Promise<ActResult> {
  const { aim, point, context } = await locate(first, request, request.target);
  const { services, sight } = context;
  const { channel } = await services.desktop.input();
  const send = async (): Promise<void> => {
    const x11 = aim.window?.protocol === "x11";
    await scrollAt(channel, { ...request, point, extent: extentOf(sight.scene), x11 }, sight.signal);
    services.pacing.moved(point, null);
  };
  return byRawInput(context, aim, {
    channel,
    reason,
    otherwise: "nothing there scrolls that way, or no further",
    send,
  });
}

function appIdle({ services }: Context, { window }: Aim): Promise<void> {
  return untilAppIdle(window?.pid ?? null, () => services.desktop.scene(), dragPatienceMs);
}
