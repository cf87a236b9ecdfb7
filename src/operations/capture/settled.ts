import type { ViewOptions } from "../../contract/options.js";
import type { Warning } from "../../contract/results/common.js";
import type { InlinePicture } from "../../contract/results/observe.js";
import { makeView } from "../../geometry/view.js";
import { changedPixels } from "../../imaging/change.js";
import { type Bitmap, toBitmap } from "../../imaging/picture.js";
import { type Context, look } from "../context.js";
import { captureOf, picture, type Captured } from "./picture.js";

/** The screen has settled when it has looked the same for `quietMs`. The wait ends after `maxMs` in any case. */
const quietMs = 150;
const maxMs = 2000;
const thumbnail = { width: 640, height: 640 };
/** A blinking caret changes fewer of a thumbnail's pixels than this. */
const caretPixels = 24;

interface Settled {
  /** The last look. */
  readonly context: Context;
  readonly captured: Captured;
  readonly warnings: Warning[];
}

/** Waits until the view's pixels stand still. */
export async function untilSettled(first: Context, options: ViewOptions): Promise<Settled> {
  const { services } = first;
  let unused: Context | null = first;
  const read = async (): Promise<{ context: Context; captured: Captured; small: Bitmap }> => {
    const context = unused ?? (await look(services, options, true));
    unused = null;
    const { region } = context.view;
    const captured = await captureOf(context, region);
    return { context, captured, small: await toBitmap(captured.capture, makeView(region, { fit: thumbnail }).size) };
  };
  const { last, steady } = await services.progress.untilSteady(
    read,
    (before, now) => changedPixels(before.small, now.small) < caretPixels,
    { apartMs: quietMs, maxMs },
  );
  const message = `The screen was still changing after ${maxMs / 1000} s.`;
  return { ...last, warnings: steady ? [] : [{ kind: "not_settled", message }] };
}

export async function settledScreenshot(
  first: Context,
  options: ViewOptions,
  path: string,
): Promise<{ picture: InlinePicture; warnings: Warning[] }> {
  const { context, captured, warnings } = await untilSettled(first, options);
  const { region, size, token } = context.view;
  // The act's result has the warnings.
  const settled = await picture(context, region, size, path, { ...captured, warnings: [] });
  return { picture: { ...settled, view: token }, warnings: [...warnings, ...captured.warnings] };
}
