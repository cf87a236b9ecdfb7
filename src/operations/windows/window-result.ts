import type { ActResult, Evidence } from "../../contract/results/acts.js";
import type { Warning } from "../../contract/results/common.js";
import type { Surface } from "../../desktops/desktop.js";
import type { Context } from "../context.js";
import { verdict } from "../effects/verdict.js";
import { describeWindow } from "../targets/describe.js";

export interface Outcome {
  readonly window: Surface | null;
  /** What was seen to be so, or null. */
  readonly seen: string | null;
  /** It was so before, and nothing was sent. */
  readonly already?: boolean;
  readonly warnings?: Warning[];
}

export function windowResult(
  { view }: Context,
  via: string,
  { window, seen, already, warnings = [] }: Outcome,
): ActResult {
  const evidence: Evidence[] = seen ? [{ kind: "window", detail: seen }] : [];
  return {
    window: window && describeWindow(window, view),
    element: null,
    route: "action",
    via: already ? "none" : via,
    reason: already ? "already_so" : "by_desktop",
    ...verdict(evidence, warnings, "the app or the desktop has refused"),
  };
}
