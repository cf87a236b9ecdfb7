import type { ViewOptions } from "../../contract/options.js";
import type { InlinePicture, Warning } from "../../contract/results.js";
import { makeView } from "../../geometry/view.js";
import { changedPixels } from "../../imaging/change.js";
import { type Bitmap, toBitmap } from "../../imaging/picture.js";
import { type Context, look } from "../context.js";
import { captureOf, picture, type Taken } from "./picture.js";

/** The screen has settled when it has looked the same for `quietMs`. The wait ends after `maxMs` in any case. */
const quietMs = 150;
const maxMs = 2000;
const thumbnail = { width: 640, height: 640 };
/** A blinking caret changes fewer of a thumbnail's pixels than this. */
const caretPixels = 24;

interface Settled {
  /** The last look. */
  readonly context: Context;
  readonly taken: Taken;
  readonly warnings: Warning[];
}

/** Waits until the view's pixels stand still. */
export async function untilSettled(first: Context, options: ViewOptions): Promise<Settled> {
  const { services } = first;
  const deadline = performance.now() + maxMs;
  let before: Bitmap | undefined;
  for (let context = first; ; context = await look(services, options, true)) {
    const { region } = context.view;
    const taken = await captureOf(context, region);
    const takenAt = performance.now();
    const now = await toBitmap(taken.capture, makeView(region, { fit: thumbnail }).size);
    if (before && changedPixels(before, now) < caretPixels) return { context, taken, warnings: [] };
    if (before && performance.now() >= deadline) {
      const message = `The screen was still changing after ${maxMs / 1000} s.`;
      return { context, taken, warnings: [{ kind: "not_settled", message }] };
    }
    before = now;
    await services.progress.sleep(Math.max(0, takenAt + quietMs - performance.now()));
  }
}

export async function settledScreenshot(
  first: Context,
  options: ViewOptions,
  path: string,
): Promise<{ picture: InlinePicture; warnings: Warning[] }> {
  const { context, taken, warnings } = await untilSettled(first, options);
  const { region, size, token } = context.view;
  // The act's result has the warnings.
  const settled = await picture(context, region, size, path, { ...taken, warnings: [] });
  return { picture: { ...settled, view: token }, warnings: [...warnings, ...taken.warnings] };
}
