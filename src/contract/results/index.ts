import type { EventResults } from "../events.js";
import type { ActResult, AtResult, TypeResult, WorkspaceResult } from "./acts.js";
import type { ExtractResult, FindResult, ReadResult, ShellResult, SnapshotResult, WaitResult } from "./elements.js";
import type {
  AppsResult,
  ClipboardResult,
  MonitorsResult,
  PointerResult,
  ScreenshotResult,
  StatusResult,
  WindowsResult,
  ZoomResult,
} from "./observe.js";
import type { RunResult } from "./plans.js";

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
  clipboard: ClipboardResult;
  copy: ActResult;
  run: RunResult;
}

export interface ElementResults {
  shell: ShellResult;
  snapshot: SnapshotResult;
  find: FindResult;
  read: ReadResult;
  extract: ExtractResult;
  wait: WaitResult;
  act: ActResult;
  menu: ActResult;
  open: ActResult;
  close: ActResult;
  workspace: WorkspaceResult;
}
