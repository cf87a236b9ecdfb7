import { setTimeout as sleep } from "node:timers/promises";
import { isTimeout, type Peer } from "../accessibility/peer.js";
import { quirks } from "../accessibility/quirks.js";
import { afterSending, TruepointError } from "../contract/errors.js";
import type { Request } from "../contract/operations.js";
import { defaultTimeoutMs } from "../contract/options.js";
import { reasons } from "../contract/reasons.js";
import type { ActResult, Evidence } from "../contract/results.js";
import { centre } from "../geometry/rect.js";
import type { Point } from "../geometry/spaces.js";
import { clickAt, moveTo } from "../input/gestures.js";
import type { Aim } from "../targeting/aim.js";
import type { Action } from "../targeting/allow-list.js";
import type { Placed } from "../targeting/placed.js";
import { CallError } from "../transport/dbus.js";
import { withDeadline } from "../transport/deadline.js";
import { choose, describeAim, refusal } from "./choose.js";
import { type Context, look } from "./context.js";
import { settleMs, verdict } from "./outcome.js";
import { resolve } from "./resolve.js";
import { Watch } from "./verdict.js";
import { extentOf } from "./views.js";

/** Toolkits' timers may fire this much late. */
const timerSlackMs = 15;
/** Well short of a long press, a double click's limit, and the first repeat of a button. */
const longestPressMs = 100;

interface Delivery {
  readonly via: string;
  readonly evidence: Evidence[];
}

export async function click(first: Context, request: Request<"click">): Promise<ActResult> {
  const [aim, context] = await resolve(first, request, request.timeoutMs ?? defaultTimeoutMs);
  const choice = await choose(context, aim, request);
  const { route, reason } = choice;
  const described = await describeAim(context, aim, false);

  if (choice.route === "action") {
    const { via, evidence } = await byAction(context, aim, choice.action, request.background);
    const warnings = choice.despite.map((kind) => ({
      kind,
      message: `This may differ from a click: ${reasons[kind]}.`,
    }));
    return { ...described, route, via, reason, ...verdict(evidence, warnings, "click again with the raw route") };
  }

  if (request.background) {
    throw refusal(
      aim,
      reason,
      aim.action ? "Ask for the action route, or leave the background." : "Leave the background.",
    );
  }
  const point = pointOf(aim);
  const { pacing } = context.services;
  const inGtk3Popup = aim.element?.frame.toolkit === "gtk3" && aim.element.space.popup !== null;
  const waitMs = Math.max(
    pacing.doubleClickWaitMs(point, request.button, request.count),
    inGtk3Popup ? pacing.menuWaitMs() : 0,
  );
  if (waitMs > 0) {
    await sleep(Math.ceil(waitMs), null, { signal: context.sight.signal });
    return click(await look(context.services, request, context.sight.signal), request);
  }
  const { via, evidence } = await byInput(context, aim, point, request);
  return { ...described, route, via, reason, ...verdict(evidence, [], "check the point with `at`") };
}

export async function move(first: Context, request: Request<"move">): Promise<ActResult> {
  const [aim, context] = await resolve(first, request, request.timeoutMs ?? defaultTimeoutMs);
  const { services, sight } = context;
  const point = pointOf(aim);
  const described = await describeAim(context, aim, false);
  const { channel } = await services.desktop.input();
  const send = async (): Promise<void> => {
    sight.signal.throwIfAborted();
    await moveTo(channel, point, extentOf(sight.scene), request.modifiers).catch((error: unknown) => {
      throw afterSending(error, "maybe");
    });
    services.pacing.moved(point, null);
  };
  const evidence = await new Watch(services.desktop, sight.scene, aim).around(send, settleMs);
  const outcome = verdict(evidence, [], "the control shows nothing on hover");
  return { ...described, route: "raw", via: channel.name, reason: "pointer_only", ...outcome };
}

function pointOf(aim: Aim): Point<"layout"> {
  if (aim.point) return aim.point;
  throw refusal(aim, "covered", "");
}

async function byAction(
  { services, sight }: Context,
  aim: Aim,
  action: Action,
  background: boolean,
): Promise<Delivery> {
  const { desktop, pacing } = services;
  const { node, frame, box } = aim.element as Placed;
  let { scene } = sight;
  if (!background) {
    sight.signal.throwIfAborted();
    await desktop.focus(frame.window, aim.point ?? centre(box ?? frame.window.content), scene);
    scene = await desktop.scene();
  }

  const { actionDelayMs } = quirks[frame.toolkit];
  const send = async (): Promise<void> => {
    sight.signal.throwIfAborted();
    // Qt answers only when the dialog that its handler opened has closed, but it answers a later call before that.
    const overtaken = (): Promise<true> => handled(node.peer, settleMs).then(() => true);
    const accepted = await Promise.race([node.doAction(action.index).catch(unansweredAction), overtaken()]);
    if (aim.point && !background) pacing.aimed(aim.point, scene.pointer);
    if (accepted) return handled(node.peer, actionDelayMs);
    throw new TruepointError("action_not_supported", `The app refused the action ${JSON.stringify(action.name)}.`, {
      fix: "Take a screenshot, and if nothing happened click with the raw route.",
      sent: "yes",
    });
  };
  return { via: action.name, evidence: await new Watch(desktop, scene, aim).around(send, settleMs) };
}

/**
 * An act ends only once its app has handled it, so that the next can neither merge with it nor overtake it. On a busy
 * machine the time alone would not show that, but the app's timer has run by the time it answers a later call.
 */
async function handled(peer: Peer, delayMs: number): Promise<void> {
  if (delayMs > 0) await sleep(delayMs + timerSlackMs);
  await peer.roundTrip().catch(() => {});
}

/** An action that timed out still fires later, and an app may quit before it answers. */
function unansweredAction(error: unknown): true {
  if (isTimeout(error) || (error instanceof CallError && error.errorName?.endsWith(".NoReply"))) return true;
  throw afterSending(error, "maybe");
}

/**
 * Qt asks the compositor for a move or resize in the name of the last event that it has read. If that is already the
 * release, nothing ends it, and the window follows the pointer. Its first answer may overtake the press, but not its second.
 */
async function pressSeen({ element }: Aim): Promise<void> {
  if (!element || !quirks[element.frame.toolkit].needsPressAlone || element.space.surface.protocol !== "wayland")
    return;
  const { peer } = element.node;
  const seen = handled(peer, 0).then(() => handled(peer, 0));
  await withDeadline(seen, longestPressMs, () => new Error("busy")).catch(() => {});
}

async function byInput(
  context: Context,
  aim: Aim,
  point: Point<"layout">,
  request: Request<"click">,
): Promise<Delivery> {
  const { desktop, pacing } = context.services;
  const { scene, signal } = context.sight;
  const { channel } = await desktop.input();
  const send = async (): Promise<void> => {
    await clickAt(channel, { ...request, point, extent: extentOf(scene), pressed: () => pressSeen(aim) }, signal);
    pacing.moved(point, request.button);
    if (aim.element) await handled(aim.element.node.peer, 0);
  };
  return { via: channel.name, evidence: await new Watch(desktop, scene, aim).around(send, settleMs) };
}
