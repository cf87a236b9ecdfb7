import type { Request } from "../../contract/operations.js";
import type { ActResult } from "../../contract/results/acts.js";
import { extentOf } from "../../desktops/scene.js";
import { scrollAt } from "../../input/gestures.js";
import type { Context } from "../context.js";
import { byRawInput } from "../effects/raw-act.js";
import { aimPointer, reason } from "./gesture.js";

export async function scroll(first: Context, request: Request<"scroll">): Promise<ActResult> {
  const { aim, point, context } = await aimPointer(first, request, request.target);
  const { services, cache } = context;
  const pointer = await services.gate.pointer(cache.scene);
  const send = async (): Promise<void> => {
    // Where the window is not known, it may be an X11 one.
    const x11 = aim.window?.protocol === "x11" || cache.scene.placeless !== undefined;
    await scrollAt(pointer, { ...request, point, extent: extentOf(cache.scene), x11 }, services.progress.signal);
    services.pacing.moved(point, null);
  };
  const noFurther = "nothing there scrolls that way, or no further";
  return byRawInput(context, aim, { via: pointer.name, reason, otherwise: noFurther, send });
}
