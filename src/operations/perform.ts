import { asTruepointError, TruepointError } from "../contract/errors.js";
import { type AnyRequest, operations, type Request, type StepName } from "../contract/operations.js";
import { defaultTimeoutMs } from "../contract/options.js";
import type { ActResult } from "../contract/results/acts.js";
import { parseTarget } from "../contract/target.js";
import type { Point } from "../geometry/spaces.js";
import { layoutPoint } from "../geometry/view.js";
import { screenshot } from "./capture/screenshot.js";
import { zoom } from "./capture/zoom.js";
import { clipboard } from "./clipboard/clipboard.js";
import { copy } from "./clipboard/copy.js";
import { type Context, type Handlers, look, refreshContext, type Services } from "./context.js";
import { type Asked, withChanges } from "./effects/changes/changes.js";
import { prepareThen } from "./effects/then.js";
import { prepareVerify } from "./effects/verify.js";
import { eventsPoll } from "./events/events-poll.js";
import { eventsStart } from "./events/events-start.js";
import { eventsStop } from "./events/events-stop.js";
import { key } from "./keyboard/key.js";
import { typeInto } from "./keyboard/type.js";
import { apps } from "./observe/apps.js";
import { at } from "./observe/at.js";
import { extract } from "./observe/extract.js";
import { find } from "./observe/find.js";
import { monitors } from "./observe/monitors.js";
import { pointer } from "./observe/pointer.js";
import { read } from "./observe/read.js";
import { shell } from "./observe/shell.js";
import { snapshot } from "./observe/snapshot.js";
import { status } from "./observe/status.js";
import { wait } from "./observe/wait.js";
import { windows } from "./observe/windows.js";
import { down } from "./pointer/down.js";
import { drag } from "./pointer/drag.js";
import { move } from "./pointer/move.js";
import { scroll } from "./pointer/scroll.js";
import { up } from "./pointer/up.js";
import { scrollingFirst } from "./scrolling/scrolling-first.js";
import { isolatedBy, leavesItCovered, withIsolatedRaised } from "./targets/isolated.js";
import { requirePlaces, requireScreen } from "./targets/views.js";
import { untilSent } from "./targets/waiting.js";
import { act, clickAfterRevealing } from "./verbs/act.js";
import { menu } from "./verbs/menu.js";
import { close, graceMs } from "./windows/close.js";
import { open } from "./windows/open.js";
import { workspace } from "./windows/workspace.js";

type Handled = Exclude<StepName, "status" | "events_stop">;

const handlers: Handlers<Handled> = {
  ...{ monitors, windows, apps, pointer, screenshot, zoom, at },
  ...{ click: clickAfterRevealing, move, down, up, drag, scroll, key, type: typeInto },
  ...{ clipboard, copy },
  ...{ events_start: eventsStart, events_poll: eventsPoll },
  ...{ shell, snapshot, find, read, extract, wait, act, menu, open, close, workspace },
};

/** A bare desktop has no answer to these, whatever their arguments. One with a screen has an answer to the second. */
const needPositions = new Set<Handled>(["shell"]);
const needScreen = new Set<Handled>([
  ...(["monitors", "pointer", "screenshot", "zoom"] as const),
  ...(["move", "down", "up", "drag", "scroll"] as const),
]);

/** A screensaver does not stand in the way of these. The others would find no window, or click in vain. */
const despiteScreensaver = new Set<Handled>([
  ...(["key", "up", "copy", "clipboard", "screenshot", "zoom", "events_start", "events_poll"] as const),
  ...(["monitors", "windows", "apps", "pointer", "shell"] as const),
]);

const openingMs = 30_000;

/** How long a call may wait in all. What takes no timeout looks only once. */
export function timeoutOf<Name extends StepName>(name: Name, request: Request<Name>): number {
  const { timeoutMs, waitMs, force } = request as Partial<Request<"close"> & Request<"events_poll">>;
  if (!("timeoutMs" in operations[name].schema.shape)) return waitMs ?? 0;
  return timeoutMs ?? (name === "open" ? openingMs : force ? graceMs : defaultTimeoutMs);
}

/** Runs one operation. The caller lets only one act run at a time. */
export async function perform<Name extends StepName>(
  name: Name,
  request: Request<Name>,
  services: Services,
): Promise<unknown> {
  if (name === "status") return status(services);
  if (name === "events_stop") return eventsStop(services, request as Request<"events_stop">);
  services.accessibility.attend();
  const isolated = isolatedBy(request);
  if (isolated !== undefined && leavesItCovered(name, request as AnyRequest)) services.gate.isolate(isolated);
  if (!operations[name].acts)
    return handle(name as Handled, await look(services, request, name === "screenshot"), request);
  try {
    const seen = await look(services, request);
    services.gate.access.requireNoPrompt(seen.cache.scene);
    const first = await withIsolatedRaised(seen, request as AnyRequest);
    const withThen = await prepareThen(name, request, first);
    return await withThen(
      await scrollingFirst(first, name, request, (context) => performAct(name as Handled, context, request)),
    );
  } catch (error) {
    // No act could release them, and they would spoil the person's password.
    const isLocked = asTruepointError(error).kind === "screen_locked";
    // A release that is refused, as for a stale view or a password prompt, must leave nothing down either.
    if (releases(name, request))
      await services.progress.send("a release", () => services.held.releaseAll(services.owner));
    if (isLocked) await services.held.releaseAll();
    throw error;
  }
}

export function releases<Name extends StepName>(name: Name, request: Request<Name>): boolean {
  return name === "up" || (name === "key" && (request as Request<"key">).up === true);
}

async function performAct(name: Handled, first: Context, request: Request<Handled>): Promise<ActResult> {
  const { gate, cursor, pacing, progress } = first.services;
  const acting = request as Partial<Request<"click">>;
  const busyMs = pacing.actionWaitMs();
  if (busyMs > 0) await progress.sleep(busyMs);
  const fresh = async (isOld: boolean): Promise<Context> => (isOld ? refreshContext(first) : first);
  const early = await fresh(busyMs > 0 || acting.then === "diff");
  const verifier = acting.verify ? await untilSent(early, (context) => prepareVerify(name, acting, context)) : null;

  const context = verifier ? await fresh(true) : early;
  const result = await withChanges(context, askedOf(name, request), async () => {
    const sent = (await untilSent(context, (each) => handle(name, each, request))) as ActResult;
    if (sent.route === "action" && pacing.mayResetIdleTimer()) gate.keepAwake();
    cursor.show(pointOfAct(context, acting.target, sent), context.cache.scene);
    return sent;
  });
  return verifier ? verifier(result) : result;
}

function askedOf(name: Handled, request: Request<Handled>): Asked {
  const { verb, then } = request as Partial<Request<"act">>;
  return {
    anyChangeConfirms: verb ? ["press", "raw"].includes(verb) : !["open", "close", "workspace"].includes(name),
    // An app's main window has more controls than a change can list.
    listsWindows: name !== "open" && then !== "snapshot" && then !== "diff",
    hovers: name === "move",
  };
}

function handle<Name extends Handled>(name: Name, context: Context, request: Request<Name>): unknown {
  if (needPositions.has(name)) requirePlaces(context.cache.scene);
  if (needScreen.has(name)) requireScreen(context.cache.scene);
  if (context.cache.scene.screensaver && !despiteScreensaver.has(name)) {
    throw new TruepointError("obscured", "The screensaver covers the screen, and only a key ends it.", {
      fix: "Press one with `key Escape`, which reaches no app, and then try again.",
    });
  }
  return handlers[name](context, request);
}

/** Where an act happened that moved no pointer. Null when the pointer shows that, or nothing of it is on screen. */
function pointOfAct({ view }: Context, given: string | undefined, result: ActResult): Point<"layout"> | null {
  if (result.route !== "action" || result.via === "none" || !result.element || view.placeless) return null;
  const target = given === undefined ? null : parseTarget(given);
  const pixel = target?.form === "point" ? target.pixel : result.element.point;
  return pixel && layoutPoint(view, pixel);
}
