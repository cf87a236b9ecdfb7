import { pollUntil } from "../../base/time.js";
import type { Scene, Surface } from "../desktop.js";
import { notFocused } from "../ipc/replies.js";

const timeoutMs = 3000;

/** Window managers pass the focus on to a window's modal dialog, as they would after a click. */
export async function untilFocused(window: Surface, scene: () => Promise<Scene>): Promise<void> {
  const hasFocus = async (): Promise<boolean> =>
    (await scene()).surfaces.some(
      (each) => each.focused && (each.id === window.id || (each.modal && each.parent === window.id)),
    );
  if (!(await pollUntil(hasFocus, timeoutMs))) throw notFocused(window.title, "the desktop kept the focus elsewhere");
}
