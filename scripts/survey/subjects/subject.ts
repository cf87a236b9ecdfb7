import type { Bounds, ElementInfo, ImagePoint, Window } from "../../../src/contract/results/common.js";
import { steadyText } from "../observer/digest.js";
import type { Seen } from "../observer/observer.js";
import type { Control } from "../points.js";
import type { BoxCheck, Native } from "../records.js";
import { area, contains } from "../rectangles.js";
import type { Both, Side } from "../side.js";

export interface Reading {
  /** What is compared between the two desktops. */
  outcome: string[];
  nodes: Seen[];
  windows: Window[];
  /** The app has quit, or has left what the survey can follow. */
  over: boolean;
}

export type Measured = Omit<BoxCheck, "subject" | "round">;

/** A subject's app, running in both desktops. */
export interface Run {
  /** Puts both in the round's first state. */
  begin(round: number): Promise<void>;
  read(side: Side): Promise<Reading>;
  /** Where points must stay, if not anywhere on the screen. */
  readonly limits: Bounds | null;
  /** The enabled button, link or toggle that the raw click just made was on. */
  landedOn(point: ImagePoint, controls: Control[]): string | null;
  /** Measures, in the raw desktop, the boxes that have not been measured yet. */
  measure(elements: ElementInfo[], reading: Reading): Promise<Measured[]>;
  /** What it takes to show the round's first state again. */
  readonly recipe: unknown;
  stop(): Promise<void>;
}

export interface Subject {
  name: string;
  toolkit: Native | null;
  /** Its part of the points. */
  weight: number;
  /** Whether hovering changes its outcome. */
  showsHover: boolean;
  open(sides: Both<Side>, seed: number): Run;
}

export function windowLines(windows: Window[]): string[] {
  return windows.map(({ title, bounds, focused }) => {
    return `window ${JSON.stringify(steadyText(title))} ${JSON.stringify(bounds)}${focused ? " focused" : ""}`;
  });
}

const pressable = new Set(["button", "link", "checkbox", "radio", "switch"]);

/** The smallest control at a point, if that is an enabled button, link or toggle. */
export function pressableAt(point: ImagePoint, controls: Control[]): Control | null {
  const [smallest] = controls
    .filter(({ bounds }) => contains(bounds, point))
    .sort((a, b) => area(a.bounds) - area(b.bounds));
  return smallest && pressable.has(smallest.role) && !smallest.states.includes("disabled") ? smallest : null;
}
