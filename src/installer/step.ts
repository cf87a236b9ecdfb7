import type { Change } from "./changes/change.js";

export interface Step {
  readonly id: string;
  readonly summary: string;
  /** Why it needs root, and what that grants. */
  readonly root?: string;
  readonly changes: readonly Change[];
  /** What `activate` does, for the plan. */
  readonly commands?: readonly string[];
  /** Tells whatever is running of the changes. */
  activate?(): Promise<void>;
  /** What needs a restart or a new login once the step was taken, and what works until then. */
  readonly afterwards?: string;
}
