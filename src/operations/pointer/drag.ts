import type { Request } from "../../contract/operations.js";
import type { ActResult } from "../../contract/results/acts.js";
import { parseTarget } from "../../contract/target.js";
import { extentOf } from "../../desktops/scene.js";
import { encloses } from "../../geometry/rect.js";
import { dragAlong } from "../../input/gestures.js";
import { Outdated } from "../../policy/outdated.js";
import type { Context } from "../context.js";
import { byRawInput } from "../effects/raw-act.js";
import { pointOf } from "../targets/resolve.js";
import { focusFirst } from "./focus-first.js";
import { aimPointer, dragTimeoutMs, otherwise, reason, untilSeenBy, waitOutLastClick } from "./gesture.js";

/** File managers open a folder over which a drag rests for 500 ms, and an app that animates the drag is never idle. */
const hoverMs = 150;

export async function drag(first: Context, request: Request<"drag">): Promise<ActResult> {
  const end = await aimPointer(first, request, request.to);
  const { aim, point, context } = await aimPointer(end.context, request, request.from);
  if (context !== end.context) throw new Outdated("what was waited for may have pushed the other end aside");
  await waitOutLastClick(context, request.button, point);
  const { services, cache } = context;
  const { gate, idleness, progress, pacing } = services;
  const { window } = aim;
  const via = request.via
    .map(parseTarget)
    .flatMap((each) => (each.form === "point" ? pointOf(context, each.pixel) : []));
  for (const each of via) gate.access.requireAt(cache.scene, each);
  // The press would focus it, and a scrolling layout would then bring it into view in the middle of the drag.
  if (window && !window.focused && !cache.scene.monitors.some(({ bounds }) => encloses(bounds, window.content)))
    await focusFirst(context, window, point);
  const pointer = await gate.pointer(cache.scene);
  const handled = (): Promise<void> => idleness.until([window, end.aim.window], dragTimeoutMs);
  const arrived = async (): Promise<void> => {
    if (end.aim.element) await untilSeenBy(end.aim.element, dragTimeoutMs);
    await idleness.until([window, end.aim.window], end.aim.element ? hoverMs : 2 * hoverMs);
  };
  const send = async (): Promise<void> => {
    const path = [...via, end.point];
    await dragAlong(
      pointer,
      { ...request, point, path, extent: extentOf(cache.scene), handled, arrived },
      progress.signal,
    );
    pacing.moved(end.point, request.button);
  };
  return byRawInput(context, aim, { via: pointer.name, reason, otherwise, send });
}
