import type { Reason } from "../../contract/reasons.js";
import type { ActResult } from "../../contract/results/acts.js";
import type { Warning } from "../../contract/results/common.js";
import type { Aim } from "../../targeting/routing/aim.js";
import type { Context } from "../context.js";
import { describeAim } from "../targets/describe.js";
import { EffectWatcher, type Expected } from "./effect-watcher.js";
import { ifBusy, verdict } from "./verdict.js";

export interface RawAct extends Expected {
  /** The input channel. */
  readonly via: string;
  readonly reason: Reason;
  readonly otherwise: string;
  readonly warnings?: Warning[];
  send(): Promise<void>;
}

/** Sends raw input, and reports what it changed of the aim. */
export async function byRawInput(context: Context, aim: Aim, act: RawAct): Promise<ActResult> {
  const described = await describeAim(context, aim, false);
  const found = await new EffectWatcher(context, aim, act).around(act.send);
  return {
    ...described,
    route: "raw",
    via: act.via,
    reason: act.reason,
    ...verdict(found, [...ifBusy(aim), ...(act.warnings ?? [])], act.otherwise),
  };
}
