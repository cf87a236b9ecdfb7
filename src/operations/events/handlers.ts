import type { EventResults } from "../../contract/events.js";
import type { Request } from "../../contract/operations.js";
import { isPermitted } from "../../policy/access.js";
import { blankedWarning } from "../../policy/blanking.js";
import { place } from "../../targeting/place.js";
import { inScope, permitted, surfacesIn } from "../../targeting/scope.js";
import { Walk } from "../../targeting/walk.js";
import { type Context, lookAgain, type Services } from "../context.js";
import { describeNote, framesOf } from "./describe.js";
import { desktopSource, Subscription } from "./subscription.js";

/** Events come in bursts. This also bounds how often a flood out of scope is looked at. */
const gatherMs = 50;

export async function eventsStart(
  context: Context,
  request: Request<"events_start">,
): Promise<EventResults["events_start"]> {
  const { services, sight } = context;
  const { app, pid, window, shell, kinds, expireMs } = request;
  const scope = { app, pid, window, shell };
  // An app may be yet to start, but an id must be a window's.
  if (window !== undefined) permitted(sight, await inScope(sight, scope));
  const subscription = new Subscription(services, scope, kinds);
  const handle = services.subscriptions.add(subscription, expireMs);
  try {
    return await services.subscriptions.using(handle, async () => {
      await subscription.start();
      // GTK 4 sends events only for what has been read, and any app must first have heard that someone listens.
      await Promise.allSettled(
        (await framesOf(context, subscription)).map(async (frame) => Walk.of(await place(frame))),
      );
      return { handle };
    });
  } catch (error) {
    services.subscriptions.remove(handle);
    throw error;
  }
}

export function eventsPoll(first: Context, request: Request<"events_poll">): Promise<EventResults["events_poll"]> {
  const { services } = first;
  const { progress } = services;
  return services.subscriptions.using(request.handle, async (subscription) => {
    for (let context = first; ; context = await lookAgain(context)) {
      services.subscriptions.require(request.handle);
      const frames = await framesOf(context, subscription);
      const wanted = (source: string): boolean => source === desktopSource || subscription.apps.has(source);
      const { notes, dropped, left } = subscription.buffer.take(wanted, request.limit);
      const told = await Promise.all(notes.map((note) => describeNote(context, subscription, frames, note)));
      const events = told.filter((event) => event !== null && event !== "lost");
      const lost = dropped + told.filter((event) => event === "lost").length;
      if (events.length + lost > 0 || progress.remainingMs === 0) {
        const denied = (await surfacesIn(context.sight, subscription.scope)).filter((each) => !isPermitted(each));
        const warnings = blankedWarning(denied, "There are no events of");
        return { events, total: events.length + left, truncated: left > 0, dropped: lost, warnings };
      }
      if (left > 0) continue;
      await subscription.news(progress);
      await progress.sleep(gatherMs);
    }
  });
}

/** It works on a locked screen too. */
export function eventsStop(services: Services, { handle }: Request<"events_stop">): EventResults["events_stop"] {
  services.subscriptions.remove(handle);
  return { handle };
}
