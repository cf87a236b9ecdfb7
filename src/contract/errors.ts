import type { PlanProgress } from "./plan-results.js";
import type { Element } from "./results.js";

export const errorKinds = [
  "invalid_arguments",
  "invalid_selector",
  "invalid_config",
  "no_match",
  "ambiguous_target",
  "stale_ref",
  "stale_view",
  "off_screen",
  "obscured",
  "no_bounds",
  "timeout",
  "focus_changed",
  "action_not_supported",
  "text_not_supported",
  "accessibility_not_enabled",
  "input_unavailable",
  "screen_locked",
  "paused",
  "permission_denied",
  "subscription_not_found",
  "subscription_expired",
  "no_desktop",
  "unsupported",
  "platform",
  "internal",
] as const;

export type ErrorKind = (typeof errorKinds)[number];

/** Whether the action or input reached the desktop. Only `no` makes a retry safe. */
export type Sent = "no" | "maybe" | "yes";

export interface ErrorDetails {
  /** What the caller or the person can do about it. */
  fix: string;
  sent?: Sent;
  /** What was waited for. */
  condition?: string | null;
  lastObserved?: string | null;
  candidates?: Element[];
  plan?: PlanProgress;
  cause?: unknown;
}

export type Failure = { kind: ErrorKind; message: string } & Required<Omit<ErrorDetails, "cause" | "plan">> &
  Pick<ErrorDetails, "plan">;

export class TruepointError extends Error {
  override readonly name = "TruepointError";
  readonly kind: ErrorKind;
  readonly fix: string;
  readonly sent: Sent;
  readonly condition: string | null;
  readonly lastObserved: string | null;
  readonly candidates: Element[];
  /** How far a plan got. */
  readonly plan?: PlanProgress;

  constructor(kind: ErrorKind, message: string, details: ErrorDetails) {
    super(message, "cause" in details ? { cause: details.cause } : {});
    this.kind = kind;
    this.fix = details.fix;
    this.sent = details.sent ?? "no";
    this.condition = details.condition ?? null;
    this.lastObserved = details.lastObserved ?? null;
    this.candidates = details.candidates ?? [];
    if (details.plan) this.plan = details.plan;
  }

  toJSON(): Failure {
    const { kind, message, fix, sent, condition, lastObserved, candidates, plan } = this;
    return { kind, message, fix, sent, condition, lastObserved, candidates, ...(plan && { plan }) };
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Anything that is not already one of ours is a bug of ours. */
export function asTruepointError(error: unknown): TruepointError {
  if (error instanceof TruepointError) return error;
  return new TruepointError("internal", messageOf(error), {
    fix: "This is a bug in truepoint. Report it with the output of `truepoint doctor --json`.",
    cause: error,
  });
}

/** The same failure, known to have happened after something was or may have been sent. */
export function afterSending(error: unknown, sent: Sent): TruepointError {
  const { kind, message, ...details } = asTruepointError(error).toJSON();
  return new TruepointError(kind, message, { ...details, sent, cause: error });
}

/** Why a call failed. A cancelled one gives the cause of that, which Node's timers wrap. */
export function failureOf(error: unknown, signal: AbortSignal): TruepointError {
  return asTruepointError(signal.aborted ? signal.reason : error);
}

/** For a failure after an act's first step. */
export function halfDone(error: unknown, signal: AbortSignal): TruepointError {
  return afterSending(failureOf(error, signal), "yes");
}
