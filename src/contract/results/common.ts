import type { ErrorKind } from "../error-kinds.js";
import type { Reason } from "../reasons.js";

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
  /** Empty for what was read from pixels. */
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
  /** It was read from the picture, and may be misread. */
  source?: "pixels";
  value?: string | number;
  min?: number;
  max?: number;
  description?: string;
  actions?: string[];
  /** The fields that were cut at 1024 bytes. */
  cut?: string[];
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

export type List<Key extends string, Item> = Record<Key, Item[]> & { total: number; truncated: boolean };

/** A warning may also name a doubt that a forced action overrode, or the error that kept `then` or `verify` from an answer. */
export type WarningKind =
  | Reason
  | ErrorKind
  | "already_open"
  | "blanked"
  | "clipboard_lost"
  | "constrained"
  | "killed"
  | "may_be_stale"
  | "not_down"
  | "not_focused"
  | "not_listed"
  | "not_recorded"
  | "not_settled"
  | "over_limit"
  | "read_failed"
  | "rows_out_of_view"
  | "unreadable_part"
  | "still_changing"
  | "text_differs"
  | "unknown_app"
  | "value_differs";

export interface Warning {
  kind: WarningKind;
  message: string;
}
