import type { EventResults } from "../../contract/events.js";
import type { Request } from "../../contract/operations.js";
import { isPermitted } from "../../policy/access.js";
import { blankedWarning } from "../../policy/blanking.js";
import { surfacesIn } from "../../targeting/query/scope.js";
import { type Context, refreshContext } from "../context.js";
import { describeNote, framesOf } from "./describe.js";
import { desktopSource } from "./subscription.js";

/** Events come in bursts. This also bounds how often a flood out of scope is looked at. */
const gatherMs = 50;

export function eventsPoll(first: Context, request: Request<"events_poll">): Promise<EventResults["events_poll"]> {
  const { services } = first;
  const { progress } = services;
  return services.subscriptions.using(request.handle, async (subscription) => {
    for (let context = first; ; context = await refreshContext(context)) {
      services.subscriptions.require(request.handle);
      const frames = await framesOf(context, subscription);
      const wanted = (source: string): boolean => source === desktopSource || subscription.apps.has(source);
      const { notes, dropped, left } = subscription.buffer.take(wanted, request.limit);
      const told = await Promise.all(notes.map((note) => describeNote(context, subscription, frames, note)));
      const events = told.filter((event) => event !== null && event !== "lost");
      const lost = dropped + told.filter((event) => event === "lost").length;
      if (events.length + lost > 0 || progress.remainingMs === 0) {
        const denied = (await surfacesIn(context.cache, subscription.scope)).filter((each) => !isPermitted(each));
        const warnings = blankedWarning(denied, "There are no events of");
        return { events, total: events.length + left, truncated: left > 0, dropped: lost, warnings };
      }
      if (left > 0) continue;
      await subscription.news(progress);
      await progress.sleep(gatherMs);
    }
  });
}
