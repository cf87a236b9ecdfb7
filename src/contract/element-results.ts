import type { Element, List, Warning } from "./results.js";

export type FindResult = List<"elements", Element> & {
  /** The apps that did not answer in time, and were left out. */
  unresponsive: string[];
  warnings: Warning[];
};

export interface ElementResults {
  find: FindResult;
}
