import type { Reason } from "../contract/reasons.js";
import type { ActResult, Evidence, Warning } from "../contract/results.js";
import type { InputChannel } from "../input/channel.js";
import type { Aim } from "../targeting/aim.js";
import { describeAim } from "./choose.js";
import type { Context } from "./context.js";
import { Watch } from "./verdict.js";

/** How long an app is given to show an effect, once its handler has run. */
export const settleMs = 100;

/** `otherwise` says what to try when a screenshot shows no effect either. */
export function verdict(
  evidence: Evidence[],
  warnings: Warning[],
  otherwise: string,
): Pick<ActResult, "effect" | "evidence" | "warnings" | "escalation"> {
  if (evidence.length > 0) return { effect: "confirmed", evidence, warnings };
  const escalation = isBusy(warnings)
    ? "It was sent, and takes effect when the app is free. Wait for that, and do not send it again."
    : `It was sent. Take a screenshot to see its effect; if there is none, ${otherwise}.`;
  return { effect: "unverified", evidence, warnings, escalation };
}

/** Called after an act. An app that is frozen, or still in the act's handler, shows no effect yet. */
export function ifBusy({ element, doubts }: Aim): Warning[] {
  const busy = element ? element.node.peer.stalled : doubts.includes("unresponsive");
  return busy ? [{ kind: "unresponsive", message: "The app does not answer, so the effect could not be read." }] : [];
}

export function isBusy(warnings: Warning[]): boolean {
  return warnings.some(({ kind }) => kind === "unresponsive");
}

export interface RawAct {
  readonly channel: InputChannel;
  readonly reason: Reason;
  readonly otherwise: string;
  /** It may give evidence of its own. */
  send(): Promise<Evidence[] | void>;
}

/** Sends raw input, and reports what it changed of the aim. */
export async function byRawInput(context: Context, aim: Aim, act: RawAct): Promise<ActResult> {
  const described = await describeAim(context, aim, false);
  let own: Evidence[] = [];
  const send = async (): Promise<void> => {
    context.sight.signal.throwIfAborted();
    own = (await act.send()) ?? [];
    // The next act may be an action, which must not overtake this one.
    await aim.element?.node.peer.roundTrip().catch(() => {});
  };
  const evidence = await new Watch(context.services.desktop, context.sight.scene, aim).around(send, settleMs);
  const outcome = verdict([...own, ...evidence], ifBusy(aim), act.otherwise);
  return { ...described, route: "raw", via: act.channel.name, reason: act.reason, ...outcome };
}
