import type { Monitor, Surface } from "../../desktops/desktop.js";
import { intersect } from "../../geometry/rect.js";
import type { Rect, Size, Transform } from "../../geometry/spaces.js";

export interface Calibration {
  readonly transform: Transform<"toolkit", "layout">;
  /** How far off it may be, in layout units. */
  readonly margin: number;
}

/** The scales at which toolkits draw unasked: whole ones, and under XWayland or in device pixels those over the monitor's. */
export function usualScales(surface: Surface, monitors: readonly Monitor[]): number[] {
  const shown = monitors.filter((monitor) => intersect(monitor.bounds, surface.bounds));
  const divisors = [1, ...shown.map(({ scale }) => scale), ...monitors.map(({ scale }) => Math.ceil(scale))];
  return [...new Set(divisors.flatMap((divisor) => [1, 2, 3].map((whole) => whole / divisor)))];
}

/** Both sizes are rounded to whole units of their own space. */
function fits(size: Size, scale: number, rect: Size): boolean {
  const tolerance = Math.max(1, scale) + 0.01;
  return (
    Math.abs(size.width * scale - rect.width) <= tolerance && Math.abs(size.height * scale - rect.height) <= tolerance
  );
}

export function align(box: Rect<"toolkit">, rect: Rect<"layout">, scale: number): Transform<"toolkit", "layout"> {
  return { origin: { x: rect.x - box.x * scale, y: rect.y - box.y * scale }, scale };
}

/** The transform that lays one of the boxes on one of the rectangles, at the first of the scales that allows it. */
export function overlay(
  boxes: readonly Rect<"toolkit">[],
  rects: readonly (Rect<"layout"> | null)[],
  scales: readonly number[],
): Calibration | null {
  for (const scale of scales) {
    for (const box of boxes) {
      const rect = rects.find((candidate) => candidate && fits(box, scale, candidate));
      if (rect) return { transform: align(box, rect, scale), margin: 0 };
    }
  }
  return null;
}

/** As `overlay`, at whatever scale makes both sides fit: text scaling and browsers' flags allow any. */
export function overlayAtAnyScale(
  boxes: readonly Rect<"toolkit">[],
  rects: readonly (Rect<"layout"> | null)[],
): Calibration | null {
  const scales = boxes.flatMap((box) =>
    rects.flatMap((rect) => (rect ? (rect.width + rect.height) / (box.width + box.height) : [])),
  );
  return overlay(
    boxes,
    rects,
    scales.filter((scale) => scale >= 0.2 && scale <= 5),
  );
}

/** For a frame with a shadow that the desktop does not report: a title bar spans the window, and is its top. */
export function byTitleBar(
  frame: Rect<"toolkit">,
  boxes: readonly Rect<"toolkit">[],
  content: Rect<"layout">,
  scales: readonly number[],
): Calibration | null {
  for (const scale of scales) {
    const spanning = boxes.filter((box) => Math.abs(box.width * scale - content.width) <= 1);
    const [top] = spanning.sort((a, b) => a.y - b.y);
    if (!top) continue;
    // Shadows fall downwards, so there is never more of one above than below.
    const [above, both] = [top.y - frame.y, frame.height - content.height / scale];
    if (above >= 0 && above <= both / 2 + 1) return { transform: align(top, content, scale), margin: 0 };
  }
  return null;
}

/**
 * For a tile that is narrower or lower than its app's least size: one side fits, and the other is too long. Where the
 * desktop is not known to keep the top left and cut off the rest, it may be off by all of that.
 */
export function cutOff(frame: Rect<"toolkit">, content: Rect<"layout">, keepsTopLeft: boolean): Calibration | null {
  const excess = [frame.width - content.width, frame.height - content.height];
  if (Math.abs(Math.min(...excess)) > 1) return null;
  return { transform: align(frame, content, 1), margin: keepsTopLeft ? 0 : Math.max(...excess) };
}

/** The last resort: the frame is centred on the window, and may be off by as much as their sizes differ. */
export function centreOn(frame: Rect<"toolkit">, content: Rect<"layout">, scales: readonly number[]): Calibration {
  const misfit = (scale: number): number =>
    Math.max(Math.abs(frame.width * scale - content.width), Math.abs(frame.height * scale - content.height));
  const scale = scales.reduce((best, other) => (misfit(other) < misfit(best) ? other : best));
  const x = content.x + (content.width - frame.width * scale) / 2;
  const y = content.y + (content.height - frame.height * scale) / 2;
  return { transform: align(frame, { ...content, x, y }, scale), margin: Math.max(3, misfit(scale) / 2) };
}
