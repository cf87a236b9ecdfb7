import type { Bounds, List, Warning, Window } from "./common.js";
import type { Legend } from "./elements.js";

export interface Monitor {
  name: string;
  bounds: Bounds;
  /** Device pixels for each layout unit. */
  scale: number;
  /** 0 to 3 are quarter turns, and 4 to 7 the same, flipped. */
  transform: number;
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

export interface ClipboardResult {
  /** Null if the clipboard is empty, or holds something else than text. */
  text: string | null;
  truncated: boolean;
  /** The formats in which its content is offered. */
  types: string[];
}
