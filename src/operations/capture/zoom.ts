import { TruepointError } from "../../contract/errors.js";
import type { Request } from "../../contract/operations.js";
import { parseRegion } from "../../contract/region.js";
import { bottom, encloses, fromEdges, intersect, right } from "../../geometry/rect.js";
import { invert, mapRect } from "../../geometry/spaces.js";
import type { Answer, Context } from "../context.js";
import { picture } from "./picture.js";

export async function zoom(context: Context, request: Request<"zoom">): Promise<Answer<"zoom">> {
  const { view, cache } = context;
  const pixels = parseRegion(request.region);
  const { width, height } = view.size;
  const exact = mapRect(invert(view.transform), pixels);
  const whole = fromEdges<"layout">(
    Math.floor(exact.x),
    Math.floor(exact.y),
    Math.ceil(right(exact)),
    Math.ceil(bottom(exact)),
  );
  const region = encloses<"image">({ x: 0, y: 0, width, height }, pixels) && intersect(whole, view.region);
  const scales = cache.scene.monitors.flatMap(({ bounds, scale }) =>
    region && intersect(bounds, region) ? scale : [],
  );
  if (!region || scales.length === 0) {
    throw new TruepointError(
      "off_screen",
      `${request.region} is not on a monitor within the ${width}x${height} picture.`,
      {
        fix: `Give a region within 0,0,${width},${height}, with the same view options as the screenshot had.`,
      },
    );
  }
  const native = (units: number): number => Math.round(units * Math.max(...scales));
  return picture(context, region, { width: native(region.width), height: native(region.height) }, request.path);
}
