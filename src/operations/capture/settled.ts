import type { ViewOptions } from "../../contract/options.js";
import type { Warning } from "../../contract/results/common.js";
import type { InlinePicture } from "../../contract/results/observe.js";
import { focusedWindow } from "../../desktops/scene.js";
import { makeView } from "../../geometry/view.js";
import { changedPixels, isIdentical } from "../../imaging/change.js";
import { type Bitmap, toBitmap } from "../../imaging/picture.js";
import { type Context, look } from "../context.js";
import { type Captured, captureOf, picture } from "./picture.js";

/** A screen that is seen to change has settled when it has looked the same for `quietMs`, and is given `settlingMs` for that. */
const quietMs = 150;
const settlingMs = 2000;
/** In this time, any animation draws a frame. */
const framesMs = 25;
const thumbnail = { width: 640, height: 640 };
/** A blinking caret changes fewer of a thumbnail's pixels than this. */
const caretPixels = 24;

interface Reading {
  readonly context: Context;
  readonly captured: Captured;
}

interface Settled extends Reading {
  readonly warnings: Warning[];
}

async function looksSame(before: Reading, now: Reading): Promise<boolean> {
  if (isIdentical(before.captured.capture, now.captured.capture)) return true;
  const small = ({ context, captured }: Reading): Promise<Bitmap> =>
    toBitmap(captured.capture, makeView(context.view.region, { fit: thumbnail }).size);
  return changedPixels(...(await Promise.all([small(before), small(now)]))) < caretPixels;
}

/**
 * Waits until the view's pixels stand still. An app that has `reacted` to the act only has to finish drawing. Any other
 * is given `quietMs` to begin.
 */
export async function untilSettled(
  first: Context,
  options: ViewOptions,
  reacted: boolean,
  maxMs = settlingMs,
): Promise<Settled> {
  const { services } = first;
  const { idleness, progress } = services;
  let unused: Context | null = first;
  const read = async (): Promise<Reading> => {
    if (!unused) await idleness.until([focusedWindow(first.cache.scene)], quietMs);
    const context = unused ?? (await look(services, options, true));
    unused = null;
    return { context, captured: await captureOf(context, context.view.region) };
  };
  const sinceMs = performance.now() - (progress.lastSentAt ?? -Infinity);
  if (!reacted && sinceMs < quietMs - 2 * framesMs) await progress.sleep(quietMs - 2 * framesMs - sinceMs);
  const atOnce = await progress.untilSteady(read, looksSame, { apartMs: framesMs, maxMs: 0 });
  const { last, steady } = atOnce.steady
    ? atOnce
    : await progress.untilSteady(read, looksSame, { apartMs: quietMs, maxMs }, atOnce.last);
  const message = `The screen was still changing after ${maxMs / 1000} s.`;
  return { ...last, warnings: steady ? [] : [{ kind: "not_settled", message }] };
}

export async function settledScreenshot(
  first: Context,
  options: ViewOptions,
  path: string,
  reacted: boolean,
): Promise<{ picture: InlinePicture; warnings: Warning[] }> {
  const { context, captured, warnings } = await untilSettled(first, options, reacted);
  const { region, size, token } = context.view;
  // The act's result has the warnings.
  const settled = await picture(context, region, size, path, { ...captured, warnings: [] });
  return { picture: { ...settled, view: token }, warnings: [...warnings, ...captured.warnings] };
}
