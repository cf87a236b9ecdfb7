import type { Diff, ElementResults, Legend, SnapshotResult } from "./element-results.js";
import type { EventResults } from "./events.js";
import type { RunResult } from "./plan-results.js";
import type { Reason } from "./reasons.js";

/** A pixel of the picture. */
export interface ImagePoint {
  x: number;
  y: number;
}

/** Whole pixels of the picture, not clipped to it. */
export interface Bounds extends ImagePoint {
  width: number;
  height: number;
}

/** `exact` is within 2 layout units. */
export type Placement = "exact" | "estimated" | "unknown";

export type Visibility = "visible" | "clipped" | "covered" | "offscreen" | "unknown";

export interface ElementInfo {
  ref: string;
  role: string;
  name: string;
  window: string;
  states: string[];
  bounds: Bounds | null;
  /** A visible point to click. */
  point: ImagePoint | null;
  placement: Placement;
  visibility: Visibility;
  value?: string | number;
  min?: number;
  max?: number;
  description?: string;
  actions?: string[];
  /** The fields that were cut at 1024 bytes. */
  cut?: string[];
}

export interface Monitor {
  name: string;
  bounds: Bounds;
  /** Device pixels for each layout unit. */
  scale: number;
  /** 0 to 3 are quarter turns, and 4 to 7 the same, flipped. */
  transform: number;
}

export interface Window {
  id: string;
  title: string;
  app: string;
  pid: number | null;
  /** Null on a bare desktop. */
  bounds: Bounds | null;
  workspace: string | null;
  focused: boolean;
  visible: boolean;
  /** It is off limits to this connection, and its title is blanked. */
  denied?: true;
  cut?: string[];
}

export interface App {
  name: string;
  pid: number | null;
  toolkit: string | null;
  /** Whether it shows its windows to accessibility; null when it did not answer. */
  accessible: boolean | null;
  /** It is off limits to this connection, and was not asked. */
  denied?: true;
  windows: string[];
}

export type List<Key extends string, Item> = Record<Key, Item[]> & { total: number; truncated: boolean };

export type MonitorsResult = List<"monitors", Monitor>;
/** Topmost first. */
export type WindowsResult = List<"windows", Window>;
export type AppsResult = List<"apps", App>;

export interface PointerResult {
  x: number | null;
  y: number | null;
  /** `last_act` where the desktop does not say, and this is where truepoint last moved it. */
  source: "desktop" | "last_act" | null;
}

/** A part of the service that does not work, or not in the best way. */
export interface Problem {
  message: string;
  fix: string | null;
}

export interface StatusResult {
  version: string;
  /** The service's. */
  pid: number;
  locked: boolean | null;
  paused: boolean;
  desktop: { kind: string; version: string | null; problem: Problem | null };
  accessibility: { apps: number | null; problem: Problem | null };
  input: { channel: string | null; problem: Problem | null };
}

/** An annotated one has a legend. `warnings` also say what was blanked. */
export interface ScreenshotResult extends Partial<Legend> {
  path: string;
  width: number;
  height: number;
  /** Give this as `view` to use this picture's coordinates. */
  view: string;
}

/** A zoom has no view, since its pixels are never targets. */
export type ZoomResult = Pick<ScreenshotResult, "path" | "width" | "height" | "warnings">;

/** A picture that was not written to a file. */
export interface InlinePicture {
  width: number;
  height: number;
  /** A zoom has none. */
  view?: string;
  mimeType: string;
  base64: string;
  warnings?: Warning[];
}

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

export interface Warning {
  kind: string;
  message: string;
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

export interface Results extends ElementResults, EventResults {
  monitors: MonitorsResult;
  windows: WindowsResult;
  apps: AppsResult;
  pointer: PointerResult;
  status: StatusResult;
  screenshot: ScreenshotResult;
  zoom: ZoomResult;
  at: AtResult;
  click: ActResult;
  move: ActResult;
  down: ActResult;
  up: ActResult;
  drag: ActResult;
  scroll: ActResult;
  key: ActResult;
  type: TypeResult;
  run: RunResult;
}
