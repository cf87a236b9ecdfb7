import type { ShellKind } from "../shell.js";
import type { Bounds, ElementInfo, List, Warning } from "./common.js";

export interface Searched {
  /** The apps that did not answer in time, and were left out. */
  unresponsive: string[];
  warnings: Warning[];
}

export type FindResult = List<"elements", ElementInfo> & Searched;
/** The controls that are marked on an annotated screenshot. */
export type Legend = FindResult;
export type ExtractResult = List<"texts", string> &
  Searched & {
    /** Some of the texts were read from the picture. */
    source?: "pixels";
  };

export interface ReadResult {
  element: ElementInfo;
  /** What it and all inside it say. A password says nothing. */
  text: string;
  /** The text was read from the picture, and is that of the element's whole window. */
  source?: "pixels";
  /** A table's cells: those of the range that was asked for, or else those in view. */
  rows?: string[][];
  /** Which cells `rows` holds, such as `A1:C20`, where the table has addresses. */
  range?: string;
  truncated: boolean;
  /** What was left out of the text, and why. */
  warnings: Warning[];
}

export interface WaitResult {
  /** Null when it was waited for to go. */
  element: ElementInfo | null;
  waitedMs: number;
  /** Names the terminals that were not searched for what has gone. */
  warnings: Warning[];
}

/** Per cent of the way to the right and down, for each direction in which it scrolls. */
export interface ScrollPosition {
  x?: number;
  y?: number;
}

export interface SnapshotNode extends ElementInfo {
  /** The words of a container that has no nodes for its runs of text. */
  text?: string;
  scroll?: ScrollPosition;
  /** More of it is scrolled out of view, and is left out. */
  folded?: boolean;
  /** It takes clicks, although its role does not say so. */
  clickable?: boolean;
  children: SnapshotNode[];
  /** More than there are `children` where the tree was cut. */
  childCount: number;
}

export type SnapshotResult = List<"nodes", SnapshotNode> & Searched;

/** A part of the desktop that is not a window. */
export interface ShellSurface {
  id: string;
  kind: ShellKind;
  name: string;
  pid: number | null;
  bounds: Bounds;
  cut?: string[];
}

export type ShellResult = List<"surfaces", ShellSurface> & {
  /** What this desktop does not list. */
  warnings: Warning[];
};

export interface Change {
  element: ElementInfo;
  before: Pick<ElementInfo, "name" | "value" | "states">;
}

/** What an act changed among the controls and texts. A new place alone is no change. */
export interface Diff {
  added: ElementInfo[];
  /** As they were. */
  removed: ElementInfo[];
  changed: Change[];
  total: number;
  truncated: boolean;
  unresponsive: string[];
}
