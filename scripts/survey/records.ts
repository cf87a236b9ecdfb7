import type { ActResult } from "../../src/contract/results/acts.js";
import type { Bounds, ElementInfo, ImagePoint } from "../../src/contract/results/common.js";

export const pointKinds = ["aimed", "edge", "anywhere"] as const;
export type PointKind = (typeof pointKinds)[number];

export type Click = ActResult | { error: string };

/** `discarded`: the two apps parted for a reason of their own, so the click shows nothing. */
export type Verdict = "same" | "different" | "frozen" | "discarded";

export interface Step {
  subject: string;
  round: number;
  kind: PointKind;
  point: ImagePoint;
  /** The control that an aimed or edge point was chosen for. */
  aimedAt: string | null;
  /** The enabled button, link or toggle that the raw click was on. */
  on: string | null;
  /** What `auto` answered. */
  click: Click;
  verdict: Verdict;
  note?: string;
}

/** One visible control's box. */
export interface BoxCheck {
  subject: string;
  round: number;
  control: string;
  /** `missing`: it is drawn, and `find` did not list it. */
  placement: ElementInfo["placement"] | "missing";
  bounds: Bounds | null;
  drawn: Bounds | null;
  /** Whether all four edges were compared. Otherwise `error` is only a lower bound. */
  checked: boolean;
  error: number;
}

export const natives = ["gtk3", "gtk4", "qt"] as const;
export type Native = (typeof natives)[number];

export interface SubjectRecord {
  name: string;
  /** Null for a browser. */
  toolkit: Native | null;
  wanted: number;
  steps: Step[];
  boxes: BoxCheck[];
  /** Why rounds could not start or go on. */
  lostRounds: string[];
  seconds: number;
}

export const boxLimit = 2;

export const isWrong = ({ placement, error }: BoxCheck): boolean => placement === "exact" && error > boxLimit;

export const wentByAction = ({ click }: Pick<Step, "click">): boolean => "route" in click && click.route === "action";

export const describe = ({ role, name }: ElementInfo): string => `${role} ${JSON.stringify(name)}`;
