import type { Bounds, ElementInfo, ImagePoint, Window } from "../../../src/contract/results/common.js";
import { waitFor } from "../../lab/wait.js";
import { steadyText } from "../observer/digest.js";
import type { Seen } from "../observer/observer.js";
import type { Control } from "../points.js";
import type { BoxCheck } from "../records.js";
import { area, contains } from "../rectangles.js";
import type { Both, Side } from "../side.js";
import type { AppToolkit } from "./apps.js";

export interface Reading {
  /** What is compared between the two desktops. */
  outcome: string[];
  /** One line for each showing node, where this side's tree is read. */
  shown: string[];
  nodes: Seen[];
  windows: Window[];
  /** How many pages have been loaded. */
  loads: number;
  /** The app has quit, or has left what the survey can follow. */
  over: boolean;
}

export type Measured = BoxCheck;

/** A subject's app, running in both desktops. */
export interface Run {
  /** Puts both in the round's first state. */
  begin(round: number): Promise<void>;
  /** With `ifTold`, the tree is read anew only if an app has sent an event since the last reading. */
  read(side: Side, ifTold: boolean): Promise<Reading>;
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
  toolkit: AppToolkit;
  /** CI's packages have it. */
  inFull: boolean;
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

/** Where points stay in a browser, whose own interface is another subject. A click there could take the page away. */
export function pageBox({ product, lab }: Side, title: string): Promise<Bounds> {
  const probe = async (): Promise<Bounds | null> => {
    const box = (await product.find(`document "${title}"`)).elements[0]?.bounds;
    return box ? { x: box.x + 1, y: box.y + 1, width: box.width - 2, height: box.height - 2 } : null;
  };
  return waitFor("the page's box", probe, { timeoutMs: lab.patienceMs });
}
