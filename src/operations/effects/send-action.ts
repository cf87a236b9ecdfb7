import { doAction } from "../../accessibility/commands.js";
import { TruepointError } from "../../contract/errors.js";
import type { Surface } from "../../desktops/desktop.js";
import { Outdated } from "../../policy/outdated.js";
import type { Element } from "../../targeting/tree/element.js";
import type { Context } from "../context.js";

/** Toolkits' timers may be set this much late. One that is due fires before the app answers the next question. */
const timerToleranceMs = 6;

/**
 * Runs a control's action, and ends only once its app has handled it, so that the next act can neither merge with it nor
 * overtake it. Nothing is sent if the app has opened a window since the look, since that may be a modal dialog.
 */
export async function sendAction(
  { services, cache }: Context,
  { node, frame, toolkit }: Element,
  index: number,
): Promise<void> {
  const { gate, pacing, progress } = services;
  const isNew = ({ id, kind, pid }: Surface): boolean =>
    kind === "window" && pid === frame.window.pid && !cache.windows.some((known) => known.id === id);
  const send = gate.commands(frame.window, ({ surfaces }) => {
    if (surfaces.some(isNew)) throw new Outdated("its app has opened a window");
  });
  const outcome = await doAction(send, node, index);
  if (outcome === "gone") throw new Outdated("the control has gone");
  if (outcome === "refused") {
    throw new TruepointError("action_not_supported", "The app refused the control's action.", {
      fix: "Take a screenshot, and if nothing happened click with the raw route.",
    });
  }
  const { actionDelayMs } = toolkit;
  if (actionDelayMs === 0) return;
  pacing.acted(actionDelayMs + timerToleranceMs);
  await progress.sleep(actionDelayMs + timerToleranceMs);
}
