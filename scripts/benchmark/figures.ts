import type { DesktopName } from "../lab/index.js";
import type { Name } from "./contenders.js";

/** The targets, by the name that `--row` takes, and what each is measured against. */
export const rows = {
  size: ["At 100 times the nodes, at most twice as long", "at 2,000 nodes"],
  beside: ["Beside a huge or frozen app, at most 1.2 times as long", "alone"],
  raw: ["Raw input with its changes, in half of cua-driver's bare call", "cua-driver"],
  action: ["A click by action, in the toolkit's own delay and 40 ms", "the delay"],
  then: ["`--then screenshot` in 0.6, and `--verify` in 0.4, of the released commit's time", "released"],
  outcome: ["An act and its outcome, in a tenth of cua-driver's click and window state", "cua-driver"],
  find: ["`find` 10 times as fast as libatspi, 4 times on its first call, and 5 times as fast as either peer", "other"],
  at: ["`at` 100 times as fast as libatspi's walk", "libatspi"],
  memory: ["Under 400 MB, with four searches of the largest page at once", "limit"],
  limits: ["A call ends by its timeout, a refusal is quick, and no read stops an app for a second", "limit"],
} as const;

/** `operations` times each operation through each front end, and has no target. */
export type RowName = keyof typeof rows | "operations";
export const rowNames = [...Object.keys(rows), "operations"] as RowName[];

export interface Timing {
  /** The median of the warm calls. */
  readonly ms: number;
  readonly firstMs?: number;
  /** How long the app's main thread ran during a call. */
  readonly appMs?: number;
  readonly firstAppMs?: number;
  /** What was wrong with an answer. */
  readonly fault?: string;
}

export type Timings = Partial<Record<Name, Timing>>;

/** One case of a row. It meets its target if `ours` is at most `factor` times the baseline, and `extraMs`. */
export interface Outcome {
  readonly row: keyof typeof rows;
  readonly desktop: DesktopName;
  readonly label: string;
  readonly ours: Timing | undefined;
  readonly baseline: Timing | undefined;
  readonly factor: number;
  readonly extraMs?: number;
  /** What the app itself needs to answer. */
  readonly floorMs?: number;
  readonly unit?: "MB";
}

export interface Figures {
  readonly outcomes: Outcome[];
  readonly times: { desktop: DesktopName; subject: string; work: string; timings: Timings }[];
}
