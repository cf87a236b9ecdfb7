import type { Request } from "../contract/operations.js";
import type { Reason } from "../contract/reasons.js";
import type { Action } from "./allow-list.js";

export type Wish = Pick<Request<"click">, "route" | "button" | "count" | "modifiers"> & {
  readonly background?: boolean;
};

export const plainClick: Wish = { route: "auto", button: "left", count: 1, modifiers: [] };

/** What was found out about a target. */
export interface Findings {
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

/** With these the action still works the intended control, though perhaps not quite as a click would. */
const mild = new Set<Reason>([
  "near_edge",
  "window_moving",
  "may_deadlock",
  "unseen_overlay",
  "unseen_popup",
  "needs_input_event",
  "focus_matters",
]);

function gestureDoubt({ button, count, modifiers }: Wish): Reason | null {
  if (button !== "left") return "other_button";
  if (count > 1) return "multiple_clicks";
  return modifiers.length > 0 ? "modifiers" : null;
}

export function chooseRoute(wish: Wish, { action, doubts, reachable }: Findings, hasInput: boolean): Choice {
  const grave = gestureDoubt(wish) ?? doubts.find((doubt) => !mild.has(doubt));
  const raw = (reason: Reason): Choice => ({
    route: reachable ? "raw" : "neither",
    reason: reachable ? reason : "covered",
  });

  if (wish.route === "raw") return raw("requested");
  if (grave || !action) {
    const reason = grave ?? "no_actuator";
    return wish.route === "action" || (!reachable && reason === "modal_dialog")
      ? { route: "neither", reason }
      : raw(reason);
  }
  const byAction = (reason: Reason): Choice => ({ route: "action", reason, action, despite: doubts });
  if (wish.route === "action") return byAction("requested");
  if (!reachable) return byAction("covered");
  if (!doubts[0]) return byAction("equivalent_action");
  if (wish.background && doubts.every((doubt) => doubt === "focus_matters")) return byAction("requested");
  return hasInput ? raw(doubts[0]) : byAction("no_input_channel");
}
