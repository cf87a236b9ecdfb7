import type { Request } from "../../contract/operations.js";
import type { Reason } from "../../contract/reasons.js";
import type { Action } from "./actuator.js";

export type ClickRequest = Pick<Request<"click">, "route" | "button" | "count" | "modifiers"> & {
  readonly background?: boolean;
};

export const plainClick: ClickRequest = { route: "auto", button: "left", count: 1, modifiers: [] };

/** What was found out about a target. */
export interface Analysis {
  /** The actuator's allow-listed action. */
  readonly action: Action | null;
  /** Why the action may not be what a click does, the weightiest first. Not empty when there is no action. */
  readonly doubts: readonly Reason[];
  /** False for a named control that no click can reach. */
  readonly reachable: boolean;
}

export type Choice =
  /** `despite` are the doubts that were overridden, each of which earns a warning. */
  | { readonly route: "action"; readonly reason: Reason; readonly action: Action; readonly despite: readonly Reason[] }
  | { readonly route: "raw"; readonly reason: Reason }
  | { readonly route: "neither"; readonly reason: Reason };

/** These say only that a click might meet something else on its way, or take the focus as well. */
const slight = new Set<Reason>([
  "near_edge",
  "window_moving",
  "unseen_overlay",
  "unseen_overlap",
  "unseen_popup",
  "earlier_popup",
  "first_click",
  "layer_above",
  "focus_matters",
]);
/** With these the action goes to the intended control, but may do something else there. It has to be asked for. */
const mild = new Set<Reason>([
  ...slight,
  "may_deadlock",
  "needs_input_event",
  "unmeasured_control",
  "needs_hover",
  "redrawn",
]);
/** What the background does not mind, since it is to leave the focus and any popup alone. */
const ofTheFocus = new Set<Reason>(["focus_matters", "earlier_popup", "first_click"]);

function gestureDoubt({ button, count, modifiers }: ClickRequest): Reason | null {
  if (button !== "left") return "other_button";
  if (count > 1) return "multiple_clicks";
  return modifiers.length > 0 ? "modifiers" : null;
}

export function chooseRoute(request: ClickRequest, { action, doubts, reachable }: Analysis, hasInput: boolean): Choice {
  const blocking = gestureDoubt(request) ?? doubts.find((doubt) => !mild.has(doubt));
  const raw = (reason: Reason): Choice => ({
    route: reachable ? "raw" : "neither",
    reason: reachable ? reason : "covered",
  });

  if (request.route === "raw") return raw("requested");
  if (blocking || !action) {
    const reason = blocking ?? "no_actuator";
    return request.route === "action" || (!reachable && reason === "modal_dialog")
      ? { route: "neither", reason }
      : raw(reason);
  }
  const byAction = (reason: Reason): Choice => ({ route: "action", reason, action, despite: doubts });
  if (request.route === "action") return byAction("requested");
  // In the background its window cannot be raised, and the action has a connection of its own to block.
  const isSlight = (doubt: Reason): boolean => slight.has(doubt) || (doubt === "may_deadlock" && !!request.background);
  if (!reachable) return doubts.every(isSlight) ? byAction("covered") : raw("covered");
  if (!doubts[0]) return byAction("equivalent_action");
  if (request.background && doubts.every((doubt) => ofTheFocus.has(doubt))) return byAction("requested");
  return hasInput ? raw(doubts[0]) : byAction("no_input_channel");
}
