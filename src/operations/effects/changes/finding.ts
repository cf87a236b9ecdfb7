import type { ActChange, Evidence } from "../../../contract/results/acts.js";

/** A change that has been found. Only those that make the list are described. */
export interface Finding {
  /** The lowest comes first. */
  readonly rank: number;
  /** What it is evidence of, if the act can have caused it and it is more than a move of the focus. */
  readonly evidence: Evidence | null;
  describe(): Promise<ActChange>;
}

export const ranks = {
  window: 0,
  /** A dialog, an alert or a menu. */
  over: 1,
  target: 2,
  appeared: 3,
  content: 4,
  state: 5,
  went: 6,
  focus: 7,
  /** A control that was only enabled or disabled, or a progress bar. */
  minor: 8,
  offScreen: 9,
  /** What has nothing to say for itself. It is told only if nothing else is. */
  mute: 10,
} as const;
