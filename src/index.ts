export type * from "./contract/element-results.js";
export { type ErrorKind, TruepointError } from "./contract/errors.js";
export type { DesktopEvent } from "./contract/events.js";
export type { EachResult, RunResult } from "./contract/plan-results.js";
export type {
  ActResult,
  App,
  AppsResult,
  AtResult,
  Bounds,
  ElementInfo as Element,
  InlinePicture,
  Monitor,
  MonitorsResult,
  PointerResult,
  ScreenshotResult,
  StatusResult,
  TypeResult,
  Window,
  WindowsResult,
  ZoomResult,
} from "./contract/results.js";
export { connect, type Connection, type ConnectOptions } from "./frontends/library.js";
