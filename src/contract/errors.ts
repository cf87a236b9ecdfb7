import type { ErrorKind } from "./error-kinds.js";
import type { ElementInfo } from "./results/common.js";
import type { PlanProgress } from "./results/plans.js";

/**
 * Whether an action, a press, a key or a request went out. Only `no` makes a retry safe. Focusing a window or moving the
 * pointer on the way to an act does not count, since a retry does the same again.
 */
export type Sent = "no" | "maybe" | "yes";

export interface ErrorDetails {
  /** What the caller or the person can do about it. */
  fix: string;
  sent?: Sent;
  /** What was waited for. */
  condition?: string | null;
  lastObserved?: string | null;
  candidates?: ElementInfo[];
  /** The last things that the call did. */
  steps?: string[];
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
  readonly candidates: ElementInfo[];
  readonly steps: string[];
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
    this.steps = details.steps ?? [];
    if (details.plan) this.plan = details.plan;
  }

  toJSON(): Failure {
    const { kind, message, fix, sent, condition, lastObserved, candidates, steps, plan } = this;
    return { kind, message, fix, sent, condition, lastObserved, candidates, steps, ...(plan && { plan }) };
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

/** The same failure of a later step, after an earlier one has been sent. */
export function afterSending(error: unknown, sent: Sent): TruepointError {
  const { kind, message, ...details } = asTruepointError(error).toJSON();
  return new TruepointError(kind, message, { ...details, sent, cause: error });
}
