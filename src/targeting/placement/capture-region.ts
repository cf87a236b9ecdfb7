import { isDeepStrictEqual } from "node:util";
import { Memo } from "../../base/memo.js";
import { TruepointError } from "../../contract/errors.js";
import type { Scene, Surface } from "../../desktops/desktop.js";
import { boundingBox, intersect, round } from "../../geometry/rect.js";
import type { Rect, Transform } from "../../geometry/spaces.js";
import { Outlines } from "../../imaging/outlines.js";
import { type Bitmap, toBitmap } from "../../imaging/picture.js";
import type { SceneCache } from "../scene-cache.js";

/** A part of the screen at one pixel for each layout unit, for what a tree leaves open. */
export interface RegionCapture {
  readonly bitmap: Bitmap;
  readonly outlines: Outlines;
  readonly transform: Transform<"layout", "image">;
}

const captures = new Memo<string, Promise<RegionCapture | null>>();

/** Null when it is off screen or cannot be captured, or a window there has moved since the scene. The boxes then stay estimated. */
export function captureRegion(cache: SceneCache, wanted: Rect<"layout">): Promise<RegionCapture | null> {
  const { scene } = cache;
  const region = intersect(round(wanted), boundingBox(scene.monitors.map(({ bounds }) => bounds)));
  return captures.get(cache, JSON.stringify(region), async () => {
    if (!region || scene.grab !== null || scene.placeless) return null;
    try {
      const { gate } = cache.services;
      const capture = await gate.captureToMeasure(region, scene);
      const [bitmap, now] = await Promise.all([toBitmap(capture, region), gate.scene()]);
      // The move would be taken for the toolkit's own error, and remembered.
      cache.outdated ||= cache.windows.some((window) => intersect(window.content, region) && hasMoved(window, now));
      if (cache.outdated) return null;
      const transform = { origin: { x: -region.x, y: -region.y }, scale: 1 };
      return { bitmap, outlines: new Outlines(bitmap), transform };
    } catch (error) {
      if (error instanceof TruepointError) return null;
      throw error;
    }
  });
}

function hasMoved({ id, content }: Surface, { surfaces }: Scene): boolean {
  const now = surfaces.find((surface) => surface.id === id);
  return now !== undefined && !isDeepStrictEqual(now.content, content);
}
