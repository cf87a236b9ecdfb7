import type { Reason } from "../reasons.js";
import type { ElementInfo, Warning, Window } from "./common.js";
import type { Diff, SnapshotResult } from "./elements.js";
import type { InlinePicture, ScreenshotResult } from "./observe.js";

export type Route = "action" | "raw";

export interface AtResult {
  window: Window | null;
  element: ElementInfo | null;
  route: Route;
  reason: Reason;
}

export interface Evidence {
  kind: "state" | "value" | "existence" | "focus" | "window" | "pixels";
  detail: string;
}

interface Contents {
  /** The controls and texts that came with it, inside or beside it, in reading order. Of a list, its rows in view. */
  with?: ElementInfo[];
  /** How many more there are. */
  more?: number;
}

export interface WindowChange extends Contents {
  kind: "opened" | "closed" | "hidden" | "renamed" | "resized" | "activated";
  window: Window;
}

export interface ElementChange extends Contents {
  kind: "appeared" | "changed" | "focused";
  /** As it is now. The words of a paragraph are its `value`. */
  element: ElementInfo;
  /** Set if it has only been enabled, or disabled. */
  enabled?: boolean;
}

export interface GoneChange {
  kind: "went";
  /** What is still known of it. */
  element: Pick<ElementInfo, "role" | "name"> & { ref?: string };
}

export type ActChange = WindowChange | ElementChange | GoneChange;

/** Its `element` has the name, value and states that it had after the act, and the box at which it was worked. */
export interface ActResult extends AtResult {
  /** The action's name, or the input channel. */
  via: string;
  /** `unverified`: it was sent, and nothing was seen to change. */
  effect: "confirmed" | "unverified";
  evidence: Evidence[];
  /** What appeared, went or changed in its app and among the windows: at most 10, those on screen first. */
  changes: ActChange[];
  /** How many more there were. */
  moreChanges?: number;
  warnings: Warning[];
  /** What to try next, when the effect is unverified. */
  escalation?: string;
  /** What `then` asked for. A screenshot without `thenPath` is inline. Null if it failed, and a warning says why. */
  then?: ScreenshotResult | InlinePicture | SnapshotResult | Diff | null;
}

export interface TypeResult extends ActResult {
  /** `typed`: by keys alone. `set` or `pasted`: some of it went through accessibility, or the clipboard. */
  method: "set" | "typed" | "pasted";
}

export interface WorkspaceResult extends ActResult {
  /** `active` is whether some monitor shows it. */
  workspaces: { name: string; active: boolean }[];
}
