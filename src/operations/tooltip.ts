import type { ViewOptions } from "../contract/options.js";
import type { Point } from "../geometry/spaces.js";
import { pollUntil } from "../input/poll.js";
import type { Context } from "./context.js";
import { extentOf } from "./views.js";
import { lookAgain } from "./waiting.js";

const fadesMs = 1500;

/** Moves the pointer to a point, which ends a tooltip and leaves any other popup open, and looks again. */
export async function withoutTooltip(context: Context, point: Point<"layout">, view: ViewOptions): Promise<Context> {
  const { desktop } = context.services;
  const input = await desktop.input().catch(() => null);
  if (!input) return context;
  context.sight.signal.throwIfAborted();
  await input.channel.move(point, extentOf(context.sight.scene));
  const gone = async (): Promise<boolean> =>
    !(await desktop.scene()).surfaces.some(({ kind, visible }) => kind === "popup" && visible);
  await pollUntil(gone, fadesMs);
  return lookAgain(context, view);
}
