import fc from "fast-check";
import { expect, test } from "vitest";
import { contains } from "../../../src/geometry/rect.js";
import { imagePoint, imageRect, layoutPoint, makeView } from "../../../src/geometry/view.js";

const side = fc.integer({ min: 200, max: 8000 });
const place = fc.integer({ min: -5000, max: 5000 });
const region = fc.record({ x: place, y: place, width: side, height: side });
const fit = fc.record({ width: side, height: side });

test("a fitted picture is within its bounds, and never enlarged", () => {
  fc.assert(
    fc.property(region, fit, (shown, bounds) => {
      const { width, height } = makeView(shown, { fit: bounds }).size;
      expect(width).toBeLessThanOrEqual(Math.min(bounds.width, shown.width));
      expect(height).toBeLessThanOrEqual(Math.min(bounds.height, shown.height));
      expect([width === bounds.width, height === bounds.height, width === shown.width]).toContain(true);
    }),
  );
});

test("every pixel means a place in the region, which that pixel shows", () => {
  const share = fc.constantFrom(0, 0.3, 0.71, 1);
  fc.assert(
    fc.property(region, fit, share, share, (shown, bounds, across, down) => {
      const view = makeView(shown, { fit: bounds });
      const pixel = { x: Math.round(across * (view.size.width - 1)), y: Math.round(down * (view.size.height - 1)) };
      expect(contains(shown, layoutPoint(view, pixel))).toBe(true);
      expect(imagePoint(view, layoutPoint(view, pixel))).toEqual(pixel);
    }),
  );
});

test("a point means its pixel's centre, also left of the layout's origin", () => {
  const view = makeView({ x: -1000, y: 0, width: 2560, height: 1440 }, { fit: { width: 1280, height: 800 } });
  expect(view.size).toEqual({ width: 1280, height: 720 });
  expect(layoutPoint(view, { x: 0, y: 10 })).toEqual({ x: -999, y: 21 });
  expect(imageRect(view, { x: -1100, y: 20, width: 200, height: 40 })).toEqual({
    x: -50,
    y: 10,
    width: 100,
    height: 20,
  });
});
