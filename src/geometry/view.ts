import { contains, round } from "./rect.js";
import { invert, mapPoint, mapRect, type Point, type Rect, type Size, type Transform } from "./spaces.js";

/** Maps a region of the layout onto a picture. */
export interface View {
  readonly region: Rect<"layout">;
  readonly size: Size;
  readonly transform: Transform<"layout", "image">;
}

export function makeView(region: Rect<"layout">, { scale = 1, fit }: { scale?: number; fit?: Size }): View {
  const fitted = fit ? Math.min(scale, fit.width / region.width, fit.height / region.height) : scale;
  const pixels = (units: number): number => Math.max(1, Math.round(units * fitted));
  return {
    region,
    size: { width: pixels(region.width), height: pixels(region.height) },
    transform: { origin: { x: -region.x * fitted, y: -region.y * fitted }, scale: fitted },
  };
}

export function inPicture(view: View, pixel: Point<"image">): boolean {
  return contains<"image">({ x: 0, y: 0, ...view.size }, pixel);
}

/** The place that a pixel's centre shows. */
export function layoutPoint(view: View, pixel: Point<"image">): Point<"layout"> {
  const point = mapPoint(invert(view.transform), { x: pixel.x + 0.5, y: pixel.y + 0.5 });
  if (!inPicture(view, pixel)) return point;
  // The picture's size is rounded, so the centre of its last row or column can lie a hair beyond the region.
  const { x, y, width, height } = view.region;
  return { x: Math.min(point.x, x + width - 0.01), y: Math.min(point.y, y + height - 0.01) };
}

/** The pixel that shows a place. */
export function imagePoint(view: View, point: Point<"layout">): Point<"image"> {
  const { x, y } = mapPoint(view.transform, point);
  return { x: Math.floor(x) + 0, y: Math.floor(y) + 0 };
}

export function imageRect(view: View, rect: Rect<"layout">): Rect<"image"> {
  return round(mapRect(view.transform, rect));
}
