import type { Request } from "../../contract/operations.js";
import type { ActResult } from "../../contract/results/acts.js";
import { extentOf } from "../../desktops/scene.js";
import { moveTo } from "../../input/gestures.js";
import type { Context } from "../context.js";
import { byRawInput } from "../effects/raw-act.js";
import { aimPointer, reason } from "./gesture.js";

export async function move(first: Context, request: Request<"move">): Promise<ActResult> {
  const { aim, point, context } = await aimPointer(first, request, request.target);
  const { services, cache } = context;
  const pointer = await services.gate.pointer(cache.scene, { moveIsAct: true });
  const send = async (): Promise<void> => {
    await moveTo(pointer, point, extentOf(cache.scene), request.modifiers);
    services.pacing.moved(point, null);
  };
  return byRawInput(context, aim, { via: pointer.name, reason, otherwise: "the control shows nothing on hover", send });
}
