import type { ActResult, Evidence } from "../../contract/results/acts.js";
import type { Warning } from "../../contract/results/common.js";
import type { Aim } from "../../targeting/routing/aim.js";

/** `otherwise` says what to try when a screenshot shows no effect either. The changes are added once the whole act is over. */
export function verdict(
  evidence: Evidence[],
  warnings: Warning[],
  otherwise: string,
): Pick<ActResult, "effect" | "evidence" | "changes" | "warnings" | "escalation"> {
  if (evidence.length > 0) return { effect: "confirmed", evidence, changes: [], warnings };
  if (warnings.some(({ kind }) => kind === "text_differs")) {
    const escalation = "Read the field before you go on. To put it right, name it, and replace its text.";
    return { effect: "unverified", evidence, changes: [], warnings, escalation };
  }
  const escalation = isBusy(warnings)
    ? "It was sent, and takes effect when the app is free. Wait for that, and do not send it again."
    : `It was sent. Take a screenshot to see its effect; if there is none, ${otherwise}.`;
  return { effect: "unverified", evidence, changes: [], warnings, escalation };
}

/** Called after an act. An app that is frozen, or still in the act's handler, shows no effect yet. */
export function ifBusy({ element, doubts }: Aim): Warning[] {
  const busy = element ? element.node.peer.stalled : doubts.includes("unresponsive");
  return busy ? [{ kind: "unresponsive", message: "The app does not answer, so the effect could not be read." }] : [];
}

export function isBusy(warnings: Warning[]): boolean {
  return warnings.some(({ kind }) => kind === "unresponsive");
}
