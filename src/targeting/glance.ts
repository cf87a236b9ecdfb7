import { TruepointError } from "../contract/errors.js";
import { boundingBox, intersect, round } from "../geometry/rect.js";
import type { Rect, Transform } from "../geometry/spaces.js";
import { Outlines } from "../imaging/outlines.js";
import { type Bitmap, toBitmap } from "../imaging/picture.js";
import type { Sight } from "./sight.js";

/** A part of the screen at one pixel for each layout unit, for what a tree leaves open. */
export interface Glance {
  readonly bitmap: Bitmap;
  readonly outlines: Outlines;
  readonly transform: Transform<"layout", "image">;
}

/** Null when it is off screen or cannot be captured. The boxes then stay estimated. */
export function glance(sight: Sight, wanted: Rect<"layout">): Promise<Glance | null> {
  const { scene } = sight;
  const region = intersect(round(wanted), boundingBox(scene.monitors.map(({ bounds }) => bounds)));
  return sight.once(`glance ${JSON.stringify(region)}`, async () => {
    if (!region || scene.grab !== null || scene.placeless) return null;
    try {
      const bitmap = await toBitmap(await sight.senses.desktop.capture(region, scene), region);
      const transform = { origin: { x: -region.x, y: -region.y }, scale: 1 };
      return { bitmap, outlines: new Outlines(bitmap), transform };
    } catch (error) {
      if (error instanceof TruepointError) return null;
      throw error;
    }
  });
}
