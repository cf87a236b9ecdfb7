import type { Request } from "../../contract/operations.js";
import type { ActResult } from "../../contract/results/acts.js";
import type { Warning } from "../../contract/results/common.js";
import { extentOf } from "../../desktops/scene.js";
import { holding } from "../../input/gestures.js";
import type { Context } from "../context.js";
import { byRawInput } from "../effects/raw-act.js";
import { aimPointer, dragTimeoutMs, holdName, otherwise, reason } from "./gesture.js";

/** A button that has nowhere to go comes up where it is, as after any failure of a release. */
export async function up(first: Context, request: Request<"up">): Promise<ActResult> {
  const { gate, idleness, held, pacing, progress } = first.services;
  const { button, modifiers, target } = request;
  const { aim, point, context } = await aimPointer(first, request, target);
  const pointer = await gate.pointer(context.cache.scene);
  const wasDown = held.has(holdName(button));
  const send = async (): Promise<void> => {
    if (target !== undefined) await pointer.move(point, extentOf(context.cache.scene));
    await holding(pointer, modifiers, async () => {
      await idleness.until([aim.window], dragTimeoutMs);
      await progress.send("a release", () => held.release(holdName(button)));
    });
    pacing.moved(point, wasDown ? button : null);
  };
  const warnings: Warning[] = wasDown ? [] : [{ kind: "not_down", message: `The ${button} button was not down.` }];
  return byRawInput(context, aim, { via: pointer.name, reason, otherwise, warnings, send });
}
