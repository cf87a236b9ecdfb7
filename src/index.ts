export { type ErrorKind, TruepointError } from "./contract/errors.js";
export type {
  ActResult,
  App,
  AppsResult,
  AtResult,
  Bounds,
  Element,
  FindResult,
  Monitor,
  MonitorsResult,
  PointerResult,
  ScreenshotResult,
  StatusResult,
  Window,
  WindowsResult,
} from "./contract/results.js";
export { connect, type Connection } from "./frontends/library.js";
