import type { Failure } from "./errors.js";
import type { StepName } from "./operations.js";
import type { ActResult } from "./results/acts.js";
import type { Bounds, ImagePoint } from "./results/common.js";

/** Of the files in which a trace is kept until its page is written. */
export const traceVersion = 1;

export interface TraceHeader {
  version: number;
  truepoint: string;
  desktop: string;
  /** In milliseconds since 1970, as every time of a trace. */
  startedAt: number;
}

/** A picture, with marks in its own pixels. */
export interface TracePicture {
  /** Pictures that are alike share one. */
  id: string;
  width: number;
  height: number;
  /** The control that was worked. */
  box?: Bounds;
  /** Where the act went; of a drag, both ends. */
  points?: ImagePoint[];
  /** The part that shows the app. */
  app?: Bounds;
}

/** A picture, or why there is none. */
export type Shot = TracePicture | { missing: string };

export interface TracedStep {
  atMs: number;
  step: string;
  times: number;
}

/** What an act becomes in a plan. */
export interface Replay {
  steps: Record<string, unknown>[];
  /** Why it may not do the same another time, or why it has no step. */
  caveat?: string;
}

export interface TracedCall {
  at: number;
  durationMs: number;
  client: string;
  operation: StepName;
  arguments: Record<string, unknown>;
  result?: unknown;
  /** It is kept even where the result is not. */
  effect?: ActResult["effect"];
  error?: Failure;
  /** Why its result is not kept. */
  withheld?: string;
  steps: TracedStep[];
  before?: Shot;
  after?: Shot;
  replay?: Replay;
}

/** What stands for a secret in a trace. Its plan reads the text from a variable of that number. */
export const secretMark = (number: number): string => `«secret ${number}»`;
export const secretMarks = /«secret (\d+)»/g;

/** A call as the page shows it. */
export interface ShownCall extends Pick<TracedCall, "at" | "durationMs" | "client" | "steps" | "before" | "after"> {
  operation: string;
  /** What it was about, in a few words. */
  subject: string;
  outcome: "confirmed" | "unverified" | "failed" | "looked";
  acts: boolean;
  /** The route, and the reason in words. */
  route?: string;
  /** Its result or its error, as the command line prints them. */
  lines: string[];
  arguments: [name: string, value: string][];
  /** Its steps in the plan, or what keeps it from there. */
  plan: string[];
}

/** All that the page's script is given. */
export interface ShownTrace extends TraceHeader {
  calls: ShownCall[];
  /** Each picture's `data:` address, by its id. */
  pictures: Record<string, string>;
  notes: string[];
}
