import type { Bounds, ImagePoint } from "../../src/contract/results/common.js";

export const area = ({ width, height }: Bounds): number => width * height;

export function contains(box: Bounds, { x, y }: ImagePoint): boolean {
  return x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;
}

export function intersection(a: Bounds, b: Bounds): Bounds | null {
  const [x, y] = [Math.max(a.x, b.x), Math.max(a.y, b.y)];
  const width = Math.min(a.x + a.width, b.x + b.width) - x;
  const height = Math.min(a.y + a.height, b.y + b.height) - y;
  return width > 0 && height > 0 ? { x, y, width, height } : null;
}

/** How far each edge of `inner` stands out of `outer`. */
function overhangs(inner: Bounds, outer: Bounds): number[] {
  return [
    outer.x - inner.x,
    outer.y - inner.y,
    inner.x + inner.width - outer.x - outer.width,
    inner.y + inner.height - outer.y - outer.height,
  ];
}

export const overhang = (inner: Bounds, outer: Bounds): number => Math.max(0, ...overhangs(inner, outer));

/** The largest distance between corresponding edges. */
export const edgeError = (a: Bounds, b: Bounds): number => Math.max(...overhangs(a, b).map(Math.abs));

export function union(boxes: Bounds[]): Bounds {
  const [x, y] = [Math.min(...boxes.map((box) => box.x)), Math.min(...boxes.map((box) => box.y))];
  const right = Math.max(...boxes.map((box) => box.x + box.width));
  return { x, y, width: right - x, height: Math.max(...boxes.map((box) => box.y + box.height)) - y };
}

export const middle = ({ x, y, width, height }: Bounds): ImagePoint => ({
  x: Math.floor(x + width / 2),
  y: Math.floor(y + height / 2),
});
