import { afterSending, asTruepointError } from "../contract/errors.js";
import { operations, type Request, type StepName } from "../contract/operations.js";
import type { ActResult } from "../contract/results.js";
import { requireNoPrompt } from "../targeting/guard.js";
import { pointOfAct } from "./agent-cursor.js";
import { keepAwake } from "./awake.js";
import { at } from "./choose.js";
import { click } from "./click.js";
import { type Context, type Handlers, look, type Services } from "./context.js";
import { elementHandlers } from "./element-handlers.js";
import { eventsPoll, eventsStart, eventsStop } from "./events/handlers.js";
import { key } from "./key.js";
import { apps, monitors, pointer, windows } from "./observe.js";
import { down, drag, move, scroll, up } from "./pointer.js";
import { screenshot } from "./screenshot.js";
import { status } from "./status.js";
import { sequelOf } from "./then.js";
import { typeInto } from "./type-into.js";
import { judgeOf } from "./verify.js";
import { requirePlaces } from "./views.js";
import { lookAgain } from "./waiting.js";
import { zoom } from "./zoom.js";

type Looking = Exclude<StepName, "status" | "events_stop">;

const handlers: Handlers<Looking> = {
  ...{ monitors, windows, apps, pointer, screenshot, zoom, at },
  ...{ click, move, down, up, drag, scroll, key, type: typeInto },
  ...{ events_start: eventsStart, events_poll: eventsPoll },
  ...elementHandlers,
};

/** A bare desktop has no answer to these, whatever their arguments. */
const ofPlaces = new Set<Looking>([
  ...(["monitors", "pointer", "shell", "screenshot", "zoom"] as const),
  ...(["move", "down", "up", "drag", "scroll"] as const),
]);

/** Runs one operation. The caller lets only one act run at a time. */
export async function perform<Name extends StepName>(
  name: Name,
  request: Request<Name>,
  services: Services,
  signal: AbortSignal,
): Promise<unknown> {
  if (name === "status") return status(services);
  if (name === "events_stop") return eventsStop(services, request as Request<"events_stop">);
  if (!operations[name].acts)
    return handle(name as Looking, await look(services, request, signal, name === "screenshot"), request);
  try {
    const sequel = await sequelOf(name, request, services, signal);
    return await sequel(await act(name as Looking, await look(services, request, signal), request));
  } catch (error) {
    // No act could release them, and they would spoil the person's password.
    if (asTruepointError(error).kind === "screen_locked") await services.held.releaseAll();
    // A release that is refused, as for a stale view or a password prompt, must leave nothing down either.
    const released = releases(name, request) && (await services.held.releaseAll(services.owner));
    throw released ? afterSending(error, "yes") : error;
  }
}

export function releases<Name extends StepName>(name: Name, request: Request<Name>): boolean {
  return name === "up" || (name === "key" && (request as Request<"key">).up === true);
}

async function act(name: Looking, first: Context, request: Request<Looking>): Promise<ActResult> {
  const { guard, desktop, cursor } = first.services;
  const acting = request as Partial<Request<"click">>;
  requireNoPrompt(guard, first.sight.scene);
  const judge = acting.verify ? await judgeOf(name, acting, first) : null;
  const context = judge ? await lookAgain(first, request) : first;
  if (judge) requireNoPrompt(guard, context.sight.scene);

  const result = (await handle(name, context, request)) as ActResult;
  if (result.route === "action") keepAwake(desktop);
  cursor.show(pointOfAct(context, acting.target, result), context.sight.scene);
  return judge ? judge(result) : result;
}

function handle<Name extends Looking>(name: Name, context: Context, request: Request<Name>): unknown {
  if (ofPlaces.has(name)) requirePlaces(context.sight.scene);
  return handlers[name](context, request);
}
