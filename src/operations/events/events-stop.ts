import type { EventResults } from "../../contract/events.js";
import type { Request } from "../../contract/operations.js";
import { type Services } from "../context.js";

/** It works on a locked screen too. */
export function eventsStop(services: Services, { handle }: Request<"events_stop">): EventResults["events_stop"] {
  services.subscriptions.remove(handle);
  return { handle };
}
