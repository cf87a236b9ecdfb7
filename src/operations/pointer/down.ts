import type { Modifier } from "../../contract/input.js";
import type { Request } from "../../contract/operations.js";
import type { ActResult } from "../../contract/results/acts.js";
import { extentOf } from "../../desktops/scene.js";
import type { Context } from "../context.js";
import { byRawInput } from "../effects/raw-act.js";
import { aimPointer, holdName, reason, waitOutLastClick } from "./gesture.js";

export async function down(first: Context, request: Request<"down">): Promise<ActResult> {
  const { aim, point, context } = await aimPointer(first, request, request.target);
  const { button, modifiers } = request;
  await waitOutLastClick(context, button, point);
  const { gate, held, owner, pacing } = context.services;
  const pointer = await gate.pointer(context.cache.scene);
  pointer.requireUp(button);
  const pressed: Modifier[] = [];
  const release = async (): Promise<void> => {
    await Promise.allSettled([pointer.button(button, false)]);
    for (const modifier of pressed.toReversed()) await pointer.modifier(modifier, false).catch(console.error);
  };
  const send = async (): Promise<void> => {
    await pointer.move(point, extentOf(context.cache.scene));
    pacing.moved(point, null);
    held.keep(holdName(button), owner, release);
    try {
      for (const modifier of modifiers) {
        pressed.push(modifier);
        await pointer.modifier(modifier, true);
      }
      await pointer.button(button, true);
    } catch (error) {
      await held.release(holdName(button));
      throw error;
    }
  };
  return byRawInput(context, aim, { via: pointer.name, reason, otherwise: "go on with `move` and `up`", send });
}
