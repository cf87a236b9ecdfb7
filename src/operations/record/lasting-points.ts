import type { ViewOptions } from "../../contract/options.js";
import { croppedWindow, surfaceAt } from "../../desktops/scene.js";
import { contains } from "../../geometry/rect.js";
import type { Point } from "../../geometry/spaces.js";
import { imagePoint } from "../../geometry/view.js";
import type { Context } from "../context.js";
import { viewOf } from "../targets/views.js";

/**
 * Places as a plan writes them. Where they all lie in an app's topmost window they count from its corner, so that they
 * are right wherever that window opens.
 */
export function lastingPoints(
  { cache, view }: Context,
  places: readonly Point<"layout">[],
): { points: string[]; view: ViewOptions } {
  const { scene } = cache;
  const windows = places.map((place) => {
    const surface = surfaceAt(scene, place);
    const window = surface && cache.windowOf(surface);
    return window && contains(window.bounds, place) ? window : null;
  });
  const [window] = windows;
  const crops = !scene.placeless && window?.app && windows.every((each) => each === croppedWindow(scene, window.app));
  const { scale } = view.transform;
  const options = {
    ...(crops && { cropWindow: window.app }),
    ...(crops && window.lifted && { isolate: true }),
    ...(scale > 1 && { scale }),
  };
  const own = viewOf(scene, options, false);
  const points = places.map((place) => imagePoint(own, place)).map(({ x, y }) => `${x},${y}`);
  return { points, view: options };
}
