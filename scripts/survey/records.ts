import type { ActResult } from "../../src/contract/results/acts.js";
import type { Bounds, ElementInfo, ImagePoint } from "../../src/contract/results/common.js";
import type { DesktopName } from "../lab/index.js";
import type { AppToolkit } from "./subjects/apps.js";

/** The first three are clicks by pixel, and the last two by name. */
export const moveKinds = ["aimed", "edge", "anywhere", "selector", "ref"] as const;
export type MoveKind = (typeof moveKinds)[number];

/** All that it takes to make a click again. */
export interface Move {
  kind: MoveKind;
  /** Where the person clicks, and the agent too unless it has a name. */
  point: ImagePoint;
  /** The neighbouring pixel that the person's pointer comes from. */
  approach: ImagePoint;
  /** The control that the point was chosen for. */
  aimedAt: string | null;
  named?: { selector: string; bounds: Bounds; isExact: boolean };
}

export type Click = ActResult | { error: string };

/**
 * `unrepeated`: raw input on both sides parted the apps, and did not in a replay.
 * `discarded`: the apps part when a person clicks in both, so the click shows nothing.
 */
export type Verdict = "same" | "different" | "frozen" | "unrepeated" | "discarded";

export interface Step extends Move {
  round: number;
  /** The enabled button, link or toggle that the person's click was on. */
  on: string | null;
  /** What the agent's click answered. */
  click: Click;
  verdict: Verdict;
  /** The first lines of what is shown that the click changed. Null where that is not known. */
  changed: string[] | null;
  note?: string;
}

/** What the words that are drawn on a control say about its `exact` box. */
export interface WordCheck {
  control: string;
  bounds: Bounds | null;
  /** Where its name was read. */
  words: Bounds;
  /** `outside`: they are not in its box. `misnamed`: `at` names something else there. `missing`: `find` omits it. */
  verdict: "held" | "outside" | "misnamed" | "missing";
  note?: string;
}

/** One visible control's box. */
export interface BoxCheck {
  control: string;
  /** `missing`: it is drawn, and `find` did not list it. */
  placement: ElementInfo["placement"] | "missing";
  bounds: Bounds | null;
  drawn: Bounds | null;
  /** Whether all four edges were compared. Otherwise `error` is only a lower bound. */
  checked: boolean;
  error: number;
}

export interface SubjectRecord {
  name: string;
  desktop: DesktopName;
  toolkit: AppToolkit;
  wanted: number;
  steps: Step[];
  boxes: BoxCheck[];
  words: WordCheck[];
  /** The files that tell of its faults. */
  findings: string[];
  /** Why rounds could not start or go on. */
  lostRounds: string[];
  seconds: number;
}

export const boxLimit = 2;

export const isWrong = ({ placement, error }: BoxCheck): boolean => placement === "exact" && error > boxLimit;

export const isRefuted = ({ verdict }: WordCheck): boolean => verdict === "outside" || verdict === "misnamed";

/** Whether a step is a point of the survey. */
export const counts = ({ verdict }: Step): boolean => verdict !== "discarded" && verdict !== "unrepeated";

export const wentByAction = ({ click }: Pick<Step, "click">): boolean => "route" in click && click.route === "action";

export const describe = ({ role, name }: ElementInfo): string => `${role} ${JSON.stringify(name)}`;
