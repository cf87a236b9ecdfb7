import type { Point, Rect, Size, Space } from "./spaces.js";

export const right = (rect: Rect<Space>): number => rect.x + rect.width;
export const bottom = (rect: Rect<Space>): number => rect.y + rect.height;
export const area = (size: Size): number => size.width * size.height;

export function fromEdges<S extends Space>(x0: number, y0: number, x1: number, y1: number): Rect<S> {
  return { x: x0, y: y0, width: x1 - x0, height: y1 - y0 };
}

export function centre<S extends Space>(rect: Rect<S>): Point<S> {
  return { x: rect.x + rect.width / 2, y: rect.y + rect.height / 2 };
}

export function contains<S extends Space>(rect: Rect<S>, point: Point<NoInfer<S>>): boolean {
  return point.x >= rect.x && point.x < right(rect) && point.y >= rect.y && point.y < bottom(rect);
}

export function encloses<S extends Space>(outer: Rect<S>, inner: Rect<NoInfer<S>>): boolean {
  return inner.x >= outer.x && inner.y >= outer.y && right(inner) <= right(outer) && bottom(inner) <= bottom(outer);
}

/** A negative margin shrinks the rectangle. */
export function grow<S extends Space>(rect: Rect<S>, margin: number): Rect<S> {
  return fromEdges(rect.x - margin, rect.y - margin, right(rect) + margin, bottom(rect) + margin);
}

export function intersect<S extends Space>(a: Rect<S>, b: Rect<NoInfer<S>>): Rect<S> | null {
  const shared = fromEdges<S>(
    Math.max(a.x, b.x),
    Math.max(a.y, b.y),
    Math.min(right(a), right(b)),
    Math.min(bottom(a), bottom(b)),
  );
  return shared.width > 0 && shared.height > 0 ? shared : null;
}

export function boundingBox<S extends Space>(rects: readonly Rect<S>[]): Rect<S> {
  return fromEdges(
    Math.min(...rects.map((rect) => rect.x)),
    Math.min(...rects.map((rect) => rect.y)),
    Math.max(...rects.map(right)),
    Math.max(...rects.map(bottom)),
  );
}

/** What is left of `rect` outside every hole, as rectangles that do not overlap. */
export function subtract<S extends Space>(rect: Rect<S>, holes: readonly Rect<NoInfer<S>>[]): Rect<S>[] {
  return holes.reduce((pieces, hole) => pieces.flatMap((piece) => cut(piece, hole)), [rect]);
}

function cut<S extends Space>(rect: Rect<S>, hole: Rect<S>): Rect<S>[] {
  const shared = intersect(rect, hole);
  if (!shared) return [rect];
  return [
    fromEdges<S>(rect.x, rect.y, right(rect), shared.y),
    fromEdges<S>(rect.x, bottom(shared), right(rect), bottom(rect)),
    fromEdges<S>(rect.x, shared.y, shared.x, bottom(shared)),
    fromEdges<S>(right(shared), shared.y, right(rect), bottom(shared)),
  ].filter((piece) => piece.width > 0 && piece.height > 0);
}

/** Rounds the edges, not the size, so that neighbours stay neighbours. */
export function round<S extends Space>(rect: Rect<S>): Rect<S> {
  // Adding zero turns -0 into 0.
  const whole = (value: number): number => Math.round(value) + 0;
  return fromEdges(whole(rect.x), whole(rect.y), whole(right(rect)), whole(bottom(rect)));
}

export function sameSize(a: Size, b: Size, tolerance = 0): boolean {
  return Math.abs(a.width - b.width) <= tolerance && Math.abs(a.height - b.height) <= tolerance;
}

export function sameRect<S extends Space>(a: Rect<S>, b: Rect<NoInfer<S>>, tolerance = 0): boolean {
  return Math.abs(a.x - b.x) <= tolerance && Math.abs(a.y - b.y) <= tolerance && sameSize(a, b, tolerance);
}
