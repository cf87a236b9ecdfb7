import type { Bounds } from "../src/contract/results/common.js";
import type { ShownTrace, TracePicture } from "../src/contract/trace.js";
import { svg } from "./dom.js";

/** Around the app, in the picture's pixels. */
const margin = 12;

/** The part that holds the app in all of these pictures, so that before and after line up. */
export function appPart(pictures: readonly TracePicture[]): Bounds | null {
  const parts = pictures.flatMap(({ app }) => app ?? []);
  const [first] = pictures;
  if (
    !first ||
    parts.length === 0 ||
    pictures.some(({ width, height }) => width !== first.width || height !== first.height)
  )
    return null;
  const all = [...parts, ...(first.points ?? []).map((point) => ({ ...point, width: 0, height: 0 }))];
  const x = Math.max(0, Math.min(...all.map((part) => part.x)) - margin);
  const y = Math.max(0, Math.min(...all.map((part) => part.y)) - margin);
  const right = Math.min(first.width, Math.max(...all.map((part) => part.x + part.width)) + margin);
  const bottom = Math.min(first.height, Math.max(...all.map((part) => part.y + part.height)) + margin);
  return { x, y, width: right - x, height: bottom - y };
}

/** A picture with its box and its points, which keep their thickness at any size. */
export function drawing(trace: ShownTrace, picture: TracePicture, part: Bounds | null, label: string): SVGElement {
  const { id, width, height, box, points = [] } = picture;
  const shown = part ?? { x: 0, y: 0, width, height };
  const viewBox = `${shown.x} ${shown.y} ${shown.width} ${shown.height}`;
  const path = points.map(({ x, y }) => `${x},${y}`).join(" ");
  // A ring leaves the control's words readable.
  const r = Math.max(shown.width, shown.height) / 50;
  const rings = points.flatMap(({ x, y }) =>
    ["halo", "point"].map((kind) => svg("circle", { cx: x, cy: y, r, class: kind })),
  );
  // The inner one cuts off what lies outside the part.
  return svg(
    "svg",
    { viewBox, role: "img", "aria-label": label },
    svg(
      "svg",
      { ...shown, viewBox },
      svg("image", { href: trace.pictures[id] ?? "", width, height }),
      box && svg("rect", { ...box, class: "box" }),
      points.length > 1 && svg("polyline", { points: path, class: "path" }),
      ...rings,
    ),
  );
}
