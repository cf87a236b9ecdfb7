import type { ActResult } from "./acts.js";
import type { ElementInfo, List } from "./common.js";
import type { Searched } from "./elements.js";

export interface RunResult {
  /** Each step's action, in order. */
  actions: string[];
  /** Each step's result, in order. */
  steps: unknown[];
  /** Those of the steps that have a `name`. */
  results: Record<string, unknown>;
  /** What `then` asked for, after the last step. */
  then?: ActResult["then"];
}

export type EachResult = List<"items", RunResult & { element: ElementInfo }> & Searched;

/** What the failure of a plan adds to its error. */
export interface PlanProgress extends RunResult {
  /** Counted from 1. Within an `each`, such as `2[4].1`: its fourth item's first step. */
  step: string;
}
