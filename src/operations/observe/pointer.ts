import type { PointerResult } from "../../contract/results/observe.js";
import { imagePoint } from "../../geometry/view.js";
import type { Context } from "../context.js";

export function pointer({ cache, view, services }: Context): PointerResult {
  const point = cache.scene.pointer ?? services.pacing.movedTo;
  if (!point) return { x: null, y: null, source: null };
  return { ...imagePoint(view, point), source: cache.scene.pointer ? "desktop" : "last_act" };
}
