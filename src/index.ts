export type { ErrorKind } from "./contract/error-kinds.js";
export { TruepointError } from "./contract/errors.js";
export type { DesktopEvent } from "./contract/events.js";
export type { ActChange, ActResult, AtResult, TypeResult, WorkspaceResult } from "./contract/results/acts.js";
export type { Bounds, ElementInfo as Element, Warning, Window } from "./contract/results/common.js";
export type * from "./contract/results/elements.js";
export type { ElementResults } from "./contract/results/index.js";
export type {
  App,
  AppsResult,
  InlinePicture,
  Monitor,
  MonitorsResult,
  PointerResult,
  ScreenshotResult,
  StatusResult,
  WindowsResult,
  ZoomResult,
} from "./contract/results/observe.js";
export type { EachResult, RunResult } from "./contract/results/plans.js";
export { connect, type Connection, type ConnectOptions } from "./frontends/library.js";
export {
  type DesktopOptions,
  listDesktops,
  type OwnDesktop,
  startDesktop,
  stopDesktop,
} from "./frontends/own-desktops.js";
