import type { EventResults } from "../../contract/events.js";
import type { Request } from "../../contract/operations.js";
import { place } from "../../targeting/placement/place.js";
import { inScope, permitted } from "../../targeting/query/scope.js";
import { Walk } from "../../targeting/tree/walk.js";
import type { Context } from "../context.js";
import { framesOf } from "./describe.js";
import { Subscription } from "./subscription.js";

export async function eventsStart(
  context: Context,
  request: Request<"events_start">,
): Promise<EventResults["events_start"]> {
  const { services, cache } = context;
  const { app, pid, window, shell, kinds, expireMs } = request;
  const scope = { app, pid, window, shell };
  // An app may be yet to start, but an id must be a window's.
  if (window !== undefined) permitted(cache, await inScope(cache, scope));
  const subscription = new Subscription(services, scope, kinds);
  const handle = services.subscriptions.add(subscription, expireMs);
  try {
    return await services.subscriptions.using(handle, async () => {
      await subscription.start();
      // Some toolkits send events only for what has been read, and any app must first have heard that someone listens.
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
