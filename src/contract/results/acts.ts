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

export interface ActResult extends AtResult {
  /** The action's name, or the input channel. */
  via: string;
  /** `unverified`: it was sent, and nothing was seen to change. */
  effect: "confirmed" | "unverified";
  evidence: Evidence[];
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
