import { setTimeout as sleep } from "node:timers/promises";
import { isTimeout, type Peer } from "../accessibility/peer.js";
import { quirks } from "../accessibility/quirks.js";
import { afterSending, TruepointError } from "../contract/errors.js";
import type { Request } from "../contract/operations.js";
import { defaultTimeoutMs } from "../contract/options.js";
import { reasons } from "../contract/reasons.js";
import type { ActResult, Evidence } from "../contract/results.js";
import type { Surface } from "../desktops/desktop.js";
import { centre } from "../geometry/rect.js";
import type { Point } from "../geometry/spaces.js";
import type { InputChannel } from "../input/channel.js";
import { clickAt } from "../input/gestures.js";
import type { Aim } from "../targeting/aim.js";
import type { Action } from "../targeting/allow-list.js";
import { requireNoPrompt } from "../targeting/guard.js";
import type { Placed } from "../targeting/placed.js";
import { CallError } from "../transport/dbus.js";
import { withDeadline } from "../transport/deadline.js";
import { choose, describeAim, refusal } from "./choose.js";
import { type Context, look } from "./context.js";
import { ifBusy, settleMs, verdict } from "./outcome.js";
import { resolve } from "./resolve.js";
import { Watch } from "./verdict.js";
import { extentOf } from "./views.js";
import { isOld, lookIfChanged } from "./waiting.js";

/** Toolkits' timers may fire this much late. */
const timerSlackMs = 15;
/** Well short of a long press, a double click's limit, and the first repeat of a button. */
const longestPressMs = 100;

export async function click(first: Context, request: Request<"click">): Promise<ActResult> {
  const [aim, context] = await resolve(first, request, request.timeoutMs ?? defaultTimeoutMs);
  const aimedAt = performance.now();
  const choice = await choose(context, aim, request);
  const { route, reason } = choice;
  const described = await describeAim(context, aim, false);

  if (choice.route === "action") {
    const evidence = await byAction(context, aim, choice.action, request.background);
    if (!evidence) return clickAnew(context, request);
    const warnings = choice.despite.map((kind) => ({
      kind,
      message: `This may differ from a click: ${reasons[kind]}.`,
    }));
    const outcome = verdict(evidence, [...warnings, ...ifBusy(aim)], "click again with the raw route");
    return { ...described, route, via: choice.action.name, reason, ...outcome };
  }

  if (request.background) {
    throw refusal(
      aim,
      reason,
      aim.action ? "Ask for the action route, or leave the background." : "Leave the background.",
    );
  }
  const { point } = aim;
  if (!point) throw refusal(aim, "covered", "");
  const { desktop, pacing } = context.services;
  // To open the input devices can take seconds.
  const { channel } = await desktop.input();
  const later = isOld(aimedAt) && (await lookIfChanged(context, request, point));
  if (later) return click(later, request);

  const inGtk3Popup = aim.element?.frame.toolkit === "gtk3" && aim.element.space.popup !== null;
  const waitMs = Math.max(
    pacing.doubleClickWaitMs(point, request.button, request.count),
    inGtk3Popup ? pacing.menuWaitMs() : 0,
  );
  if (waitMs > 0) {
    await sleep(Math.ceil(waitMs), null, { signal: context.sight.signal });
    return clickAnew(context, request);
  }
  const evidence = await byInput(context, aim, channel, { ...request, point });
  const outcome = verdict(evidence, ifBusy(aim), "check the point with `at`");
  return { ...described, route, via: channel.name, reason, ...outcome };
}

async function clickAnew({ services, sight }: Context, request: Request<"click">): Promise<ActResult> {
  const context = await look(services, request, sight.signal);
  requireNoPrompt(services.guard, context.sight.scene);
  return click(context, request);
}

/** Null, with nothing sent, if the app has opened a window since the look: that may be a modal dialog. */
async function byAction(
  { services, sight }: Context,
  aim: Aim,
  action: Action,
  background: boolean,
): Promise<Evidence[] | null> {
  const { desktop, pacing } = services;
  const { node, frame, box } = aim.element as Placed;
  if (!background) {
    sight.signal.throwIfAborted();
    await desktop.focus(frame.window, aim.point ?? centre(box ?? frame.window.content), sight.scene);
  }
  const scene = background && !isOld(sight.takenAt) ? sight.scene : await desktop.scene();
  const isNew = ({ id, kind, pid }: Surface): boolean =>
    kind === "window" && pid === frame.window.pid && !sight.windows.some((known) => known.id === id);
  if (scene.surfaces.some(isNew)) return null;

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
  return new Watch(desktop, scene, aim).around(send, settleMs);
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

function byInput(
  { services, sight }: Context,
  aim: Aim,
  channel: InputChannel,
  request: Request<"click"> & { point: Point<"layout"> },
): Promise<Evidence[]> {
  const { scene, signal } = sight;
  const send = async (): Promise<void> => {
    await clickAt(channel, { ...request, extent: extentOf(scene), pressed: () => pressSeen(aim) }, signal);
    services.pacing.moved(request.point, request.button);
    if (aim.element) await handled(aim.element.node.peer, 0);
  };
  return new Watch(services.desktop, scene, aim).around(send, settleMs);
}
