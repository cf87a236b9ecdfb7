import { setTimeout as sleep } from "node:timers/promises";
import type { ViewOptions } from "../contract/options.js";
import type { InlinePicture, Warning } from "../contract/results.js";
import type { Capture } from "../desktops/desktop.js";
import { makeView } from "../geometry/view.js";
import { changedPixels } from "../imaging/change.js";
import { type Bitmap, toBitmap } from "../imaging/picture.js";
import { type Context, look } from "./context.js";
import { picture } from "./screenshot.js";

/** The screen has settled when it has looked the same for `quietMs`. The wait ends after `mostMs` in any case. */
const quietMs = 150;
const mostMs = 2000;
const thumbnail = { width: 640, height: 640 };
/** A blinking caret changes fewer of a thumbnail's pixels than this. */
const caretPixels = 24;

interface Settled {
  /** The last look. */
  readonly context: Context;
  readonly capture: Capture;
  readonly warnings: Warning[];
}

/** Waits until the view's pixels stand still. */
export async function untilSettled(first: Context, options: ViewOptions): Promise<Settled> {
  const { services, sight } = first;
  const deadline = performance.now() + mostMs;
  let before: Bitmap | undefined;
  for (let context = first; ; context = await look(services, options, sight.signal, true)) {
    const { region } = context.view;
    const capture = await services.desktop.capture(region, context.sight.scene);
    const quiet = sleep(quietMs);
    const now = await toBitmap(capture, makeView(region, { fit: thumbnail }).size);
    if (before && changedPixels(before, now) < caretPixels) return { context, capture, warnings: [] };
    if (before && performance.now() >= deadline) {
      const message = `The screen was still changing after ${mostMs / 1000} s.`;
      return { context, capture, warnings: [{ kind: "not_settled", message }] };
    }
    before = now;
    await quiet;
  }
}

export async function settledScreenshot(
  first: Context,
  options: ViewOptions,
  path: string,
): Promise<{ picture: InlinePicture; warnings: Warning[] }> {
  const { context, capture, warnings } = await untilSettled(first, options);
  const { region, size, token } = context.view;
  return { picture: { ...(await picture(context, region, size, path, capture)), view: token }, warnings };
}
