import type { WindowsResult } from "../../contract/results/observe.js";
import type { Context } from "../context.js";
import { describeWindow, list } from "../targets/describe.js";

export function windows({ cache, view }: Context): WindowsResult {
  return list(
    "windows",
    cache.windows.map((window) => describeWindow(window, view)),
  );
}
