import { TruepointError } from "../../contract/errors.js";
import { intersect } from "../../geometry/rect.js";
import type { Point, Rect } from "../../geometry/spaces.js";
import type { Monitor, Pixels } from "../desktop.js";
import { blackPixels, pasteWords } from "../pixel-words.js";
import type { XConnection } from "./connection.js";

const Z_PIXMAP = 2;
const ALL_PLANES = 0xffffffff;

/** One picture for each monitor, because the root window may hold anything between them. */
export async function captureRoot(
  x: XConnection,
  region: Rect<"layout">,
  monitors: readonly Monitor[],
): Promise<Pixels> {
  const pixels = blackPixels(region);
  const parts = monitors.flatMap((monitor) => intersect(region, monitor.bounds) ?? []);
  await Promise.all(
    parts.map((part) => pasteImage(x, pixels, x.root, part, { x: part.x - region.x, y: part.y - region.y })),
  );
  return pixels;
}

/** Copies a part of a window or a pixmap into a picture. */
export async function pasteImage(
  x: XConnection,
  pixels: Pixels,
  drawable: number,
  part: Rect<"layout">,
  at: Point<"image">,
): Promise<void> {
  const { width, height } = part;
  const { depth, data } = await x.ask(
    "core",
    "GetImage",
    Z_PIXMAP,
    drawable,
    part.x,
    part.y,
    width,
    height,
    ALL_PLANES,
  );
  if (depth < 24 || data.length !== width * height * 4) {
    throw new TruepointError("unsupported", `The X screen has ${depth} bits a pixel, which truepoint cannot read.`, {
      fix: "Start the X server with a depth of 24, as in `Xvfb -screen 0 1920x1080x24`.",
    });
  }
  pasteWords(pixels, data, depth === 30 ? [22, 12, 2] : [16, 8, 0], { ...at, width, height });
}
