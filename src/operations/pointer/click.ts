import { isDeepStrictEqual } from "node:util";
import { TruepointError } from "../../contract/errors.js";
import type { Request } from "../../contract/operations.js";
import { type Reason, reasons } from "../../contract/reasons.js";
import type { ActResult } from "../../contract/results/acts.js";
import type { Target } from "../../contract/target.js";
import { extentOf, surfaceIn } from "../../desktops/scene.js";
import { centre, sameRect } from "../../geometry/rect.js";
import type { Point } from "../../geometry/spaces.js";
import { clickAt, type Pointer } from "../../input/gestures.js";
import { Outdated } from "../../policy/outdated.js";
import { frameOf } from "../../targeting/binding/shell.js";
import { Fingerprints } from "../../targeting/refs/fingerprints.js";
import { aimAtElement } from "../../targeting/routing/aim-element.js";
import type { Aim } from "../../targeting/routing/aim.js";
import type { Choice } from "../../targeting/routing/route.js";
import type { Element } from "../../targeting/tree/element.js";
import { readWindow } from "../../targeting/tree/read-window.js";
import { type Context, refreshContext } from "../context.js";
import { EffectWatcher } from "../effects/effect-watcher.js";
import { byRawInput } from "../effects/raw-act.js";
import { sendAction } from "../effects/send-action.js";
import { ifBusy, verdict } from "../effects/verdict.js";
import { describeAim } from "../targets/describe.js";
import { resolve } from "../targets/resolve.js";
import { waitFirst } from "../targets/waiting.js";
import { choose, refusal } from "./choose-route.js";
import { untilSeenBy } from "./gesture.js";

/** Well short of a long press, a double click's limit, and the first repeat of a button. */
const maxPressMs = 100;
/** How long a menu is given to jump, once the pointer has entered it. */
const jumpMs = 500;

/** `target` stands in for the request's own. */
export async function click(first: Context, request: Request<"click">, target?: Target): Promise<ActResult> {
  const [aim, context] = await resolve(first, request, true, target);
  if (request.route !== "raw" && (await aim.element?.toolkit.hangsOnOpening(aim.element))) {
    throw new TruepointError(
      "action_not_supported",
      "Opening this drop-down would hang the app, with its unsaved work.",
      {
        fix: "Choose an option without opening it, as in `act select TARGET mm`.",
      },
    );
  }
  const choice = await choose(context, aim, request);
  if (choice.route === "action") return byAction(context, aim, choice, request.background);
  if (!request.background) return byInput(context, aim, choice.reason, request);
  const fix = aim.action ? "Ask for the action route, or leave the background." : "Leave the background.";
  throw refusal(aim, choice.reason, fix);
}

async function byAction(
  context: Context,
  aim: Aim,
  { action, reason, despite }: Extract<Choice, { route: "action" }>,
  background: boolean,
): Promise<ActResult> {
  const { gate, pacing } = context.services;
  const element = aim.element as Element;
  const { window } = element.frame;
  const described = await describeAim(context, aim, false);
  if (!background) await gate.focus(window, aim.point ?? centre(element.box ?? window.content));
  const evidence = await new EffectWatcher(context, aim).around(() => sendAction(context, element, action.index));
  if (aim.point && !background) pacing.aimed(aim.point, gate.lastScene?.pointer ?? null);
  const warnings = despite.map((kind) => ({ kind, message: `This may differ from a click: ${reasons[kind]}.` }));
  const outcome = verdict(evidence, [...warnings, ...ifBusy(aim)], "click again with the raw route");
  return { ...described, route: "action", via: action.name, reason, ...outcome };
}

async function byInput(first: Context, planned: Aim, reason: Reason, request: Request<"click">): Promise<ActResult> {
  if (!planned.point) throw refusal(planned, "covered", "");
  const { gate, pacing, progress } = first.services;
  const meetsMenu = planned.element?.space.popup || planned.doubts.includes("popup_open");
  const deafMs = (meetsMenu && planned.element?.toolkit.menuDeafMs) || 0;
  const isButton = (await planned.element?.role()) === "button";
  const waitMs = Math.max(
    pacing.doubleClickWaitMs(planned.point, request.button, request.count, isButton),
    pacing.waitAfterClickMs(deafMs),
  );
  await waitFirst(first, waitMs, "it came too soon after the last click");

  const [aim, context] = await afterMenuJump(first, planned, planned.point);
  const { point } = aim;
  if (!point) throw refusal(aim, "covered", "");
  const { scene } = context.cache;
  const pointer = await gate.pointer(scene);
  const send = async (): Promise<void> => {
    pointer.requireUp(request.button);
    await hoverFirst(context, aim, point, pointer);
    const pressed = (): Promise<void> => pressSeen(context, aim);
    await clickAt(pointer, { ...request, point, extent: extentOf(scene), pressed }, progress.signal);
    pacing.moved(point, request.button);
    if (aim.element) Object.assign(aim.element.node.peer, { unobserved: false, wasClicked: true });
  };
  const act = { via: pointer.name, reason, otherwise: "check the point with `at`", send };
  return byRawInput(context, aim, { ...act, aimsAtFocus: await takesFocusOnly(aim) });
}

/** Brings the pointer there ahead of the press, where a press straight after a jump would not do what a person's does. */
async function hoverFirst(
  { services, cache }: Context,
  { element, window }: Aim,
  point: Point<"layout">,
  pointer: Pointer,
): Promise<void> {
  if (!element) return;
  const { desktop, idleness, pacing, progress } = services;
  const hoverMs = await element.toolkit.hoverMs(element, point);
  // A tooltip that the desktop does not list may lie over the point. It goes once the pointer has entered it.
  const mayBeCovered = element.toolkit.tooltipsTakeClicks && desktop.blindTo.includes("popup") && pacing.mayShowTooltip;
  // An app may not notice that a submenu has slid under a pointer that stands still.
  const standsStill = element.space.popup !== null && isDeepStrictEqual(pacing.currentPoint(null), point);
  const rests = hoverMs > 0 || mayBeCovered;
  if (rests) {
    await pointer.move(point, extentOf(cache.scene));
    await progress.sleep(hoverMs).then(() => idleness.until([window], jumpMs));
  }
  // An app looks anew at what is under the pointer only when that moves.
  if (rests || standsStill) await pointer.move({ x: point.x + 1, y: point.y }, extentOf(cache.scene), true);
}

/** A click on a field is meant to do nothing but give it the focus. */
async function takesFocusOnly({ element }: Aim): Promise<boolean> {
  return element !== null && ((await element.role()) === "terminal" || (await element.node.states()).has("editable"));
}

/** Some menus jump as the pointer enters them. The click then follows its item. */
async function afterMenuJump(first: Context, aim: Aim, point: Point<"layout">): Promise<[Aim, Context]> {
  const { element } = aim;
  if (!element?.space.popup || !(await element.toolkit.menuMayJump(element))) return [aim, first];
  const { gate, idleness } = first.services;
  await (await gate.pointer(first.cache.scene)).move(point, extentOf(first.cache.scene));
  await idleness.until([aim.window], jumpMs);
  const context = await refreshContext(first);
  const window = surfaceIn(context.cache.scene, element.frame.window);
  const frame = window && (await frameOf(context.cache, window));
  const now =
    frame && typeof frame !== "string" && Fingerprints.of(await readWindow(frame, "glance")).withId(element.node.id);
  if (!now) throw new Outdated("the menu has closed");
  if (now.box && element.box && sameRect(now.box, element.box, 2)) return [aim, context];
  return [await aimAtElement(now, extentOf(context.cache.scene)), context];
}

/** Holds a press until the app has seen it, where its toolkit needs that or is not known. */
async function pressSeen({ services, cache }: Context, { element, window }: Aim): Promise<void> {
  if (cache.scene.placeless) return services.idleness.until(cache.windows, maxPressMs);
  if (window?.protocol !== "wayland") return;
  if (!element) return services.idleness.until([window], maxPressMs);
  if (element.toolkit.needsPressAlone) await untilSeenBy(element, maxPressMs);
}
