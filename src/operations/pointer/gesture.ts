import { withDeadline } from "../../base/deadline.js";
import type { Button } from "../../contract/input.js";
import type { Request } from "../../contract/operations.js";
import type { Point } from "../../geometry/spaces.js";
import type { Aim } from "../../targeting/routing/aim.js";
import type { Element } from "../../targeting/tree/element.js";
import type { Context } from "../context.js";
import { resolve } from "../targets/resolve.js";
import { requirePlaces } from "../targets/views.js";
import { waitFirst } from "../targets/waiting.js";
import { refusal } from "./choose-route.js";

export const reason = "pointer_only";
export const otherwise = "check the point with `at`";
/** How long a drag waits, at each of its three turning points, for an app that is busy. */
export const dragTimeoutMs = 500;

export const holdName = (button: Button): string => `button ${button}`;

export async function aimPointer(
  first: Context,
  request: Omit<Request<"move">, "target">,
  target: string | undefined,
): Promise<{ aim: Aim; point: Point<"layout">; context: Context }> {
  // To open the input devices can take seconds, by which the aim must not be older.
  await first.services.gate.openInput();
  const [aim, context] = await resolve(first, { ...request, target }, true);
  if (aim.point) return { aim, point: aim.point, context };
  requirePlaces(context.cache.scene);
  throw refusal(aim, "covered", "");
}

/** A press that closely follows a click there would be a double click. */
export function waitOutLastClick(context: Context, button: Button, point: Point<"layout">): Promise<void> {
  const waitMs = context.services.pacing.doubleClickWaitMs(point, button, 1);
  return waitFirst(context, waitMs, "it came too soon after the last click");
}

/** Waits until an element's app has read the input so far. Its first answer may overtake that, but not its second. */
export async function untilSeenBy({ node: { peer } }: Element, maxMs: number): Promise<void> {
  const seen = peer.roundTrip().then(() => peer.roundTrip());
  await withDeadline(seen, maxMs, () => new Error("busy")).catch(() => {});
}
