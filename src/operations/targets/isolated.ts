import { TruepointError } from "../../contract/errors.js";
import type { AnyRequest, StepName } from "../../contract/operations.js";
import type { ViewOptions } from "../../contract/options.js";
import type { ImagePoint } from "../../contract/results/common.js";
import { parseTarget } from "../../contract/target.js";
import { optionsIn } from "../../contract/view-token.js";
import type { Scene } from "../../desktops/desktop.js";
import { focusedWindow, surfaceAt, surfaceIn } from "../../desktops/scene.js";
import { centre, sameSize } from "../../geometry/rect.js";
import type { Point } from "../../geometry/spaces.js";
import { inPicture, layoutPoint } from "../../geometry/view.js";
import { type Context, look } from "../context.js";
import { staleView } from "./views.js";

/** These tell of what is in a picture. Those that list windows go by the real screen. */
const aboutThePicture = new Set<StepName>(["screenshot", "zoom", "at", "find", "read", "extract", "snapshot", "wait"]);
/** A change of workspace is animated. */
const risingMs = 3000;

/** The window whose own picture a call's view is, as `cropWindow` names it. */
export function isolatedBy(options: ViewOptions): string | undefined {
  const { cropWindow, isolate } = options.view === undefined ? options : optionsIn(options.view);
  return isolate ? cropWindow : undefined;
}

/** Whether a call takes an isolated window to be on top, and leaves it where it is. Any other act raises it first. */
export const leavesItCovered = (name: StepName, { background }: AnyRequest): boolean =>
  aboutThePicture.has(name) || background === true;

/** Fails unless input at a point of an isolated view would reach that view's window. */
export function requireUncovered(scene: Scene, id: string, point: Point<"layout">): void {
  const top = surfaceAt(scene, point);
  if (top?.id === id && scene.grab === null) return;
  const cover = scene.grab ?? (top ? `${top.kind} ${top.id} (${top.app})` : "the edge of the screen");
  throw new TruepointError("obscured", `That point of window ${id} is hidden by ${cover}.`, {
    fix: "Close or move what is in the way, or click in the background.",
  });
}

/** Brings an isolated window to the front for an act at a point in it, and gives a look at where it has come to be. */
export async function withIsolatedRaised(first: Context, request: AnyRequest): Promise<Context> {
  const { services, cache, view } = first;
  const pixels = pixelsIn(request);
  const window = view.isolated === null ? null : surfaceIn(cache.scene, { id: view.isolated });
  // A point outside the picture is refused, and nothing is to be raised for it.
  if (!window || window.lifted || pixels.length === 0 || !pixels.every((pixel) => inPicture(view, pixel))) return first;
  const isInFront = (scene: Scene): boolean => {
    const now = surfaceIn(scene, window);
    const holder = focusedWindow(scene);
    return !now || (now.visible && !now.moving && (holder === now || holder?.parent === now.id));
  };
  const isCovered = pixels.some((pixel) => surfaceAt(cache.scene, layoutPoint(view, pixel)) !== window);
  if (!isCovered && isInFront(cache.scene)) return first;

  await services.gate.focus(window, centre(window.content));
  await services.progress.poll(async () => isInFront(await services.gate.scene()), risingMs);
  // An app that was out of sight has yet to draw, and may not take input before.
  await services.idleness.until([window], risingMs / 6);
  const context = await look(services, request);
  if (context.view.isolated === window.id && sameSize(context.view.region, view.region)) return context;
  throw staleView(`Window ${window.id} has changed its size on coming to the front.`);
}

function pixelsIn({ target, into, from, to, via = [] }: AnyRequest): ImagePoint[] {
  const targets = [target, into, from, to, ...via].flatMap((each) => (each === undefined ? [] : parseTarget(each)));
  return targets.flatMap((each) => (each.form === "point" ? each.pixel : []));
}
