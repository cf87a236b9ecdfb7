/** The host writes a job as a line of JSON to a contender inside the lab, which answers with a trial. */
export interface Job {
  /** One of the contender's own operations. */
  name: string;
  args?: Record<string, unknown>;
  /** How many of these calls are made at once. */
  together?: number;
  /** The app whose processor time during the call is wanted. */
  pid?: number;
}

export interface Trial {
  /** On the wall clock, which the lab shares with the host. */
  startedAt: number;
  ms: number;
  /** How long the app's main thread ran meanwhile. */
  appMs?: number;
  /** The answer or the error, as the contender gives it: text, or JSON. */
  said: string;
  failed: boolean;
}

/** Where a call's picture goes. */
export const picturePath = "/tmp/benchmark.png";
