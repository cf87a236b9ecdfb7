import type { Sharp } from "sharp";
import { bottom, intersect, right, sameRect } from "../geometry/rect.js";
import type { Rect, Size } from "../geometry/spaces.js";

/** A capture at any density: rows of RGB or RGBA, or a PNG file's bytes. */
export type Source = (Size & { readonly data: Buffer; readonly channels: 3 | 4 }) | { readonly png: Buffer };

export type Format = "png" | "jpeg" | "webp";

/** Rows of RGB from the top. */
export interface Bitmap extends Size {
  readonly data: Buffer;
}

async function resized(source: Source, size: Size, kernel: "lanczos3" | "linear"): Promise<Sharp> {
  const { default: sharp } = await import("sharp");
  // No picture is used twice.
  sharp.cache(false);
  // With glibc sharp takes one thread, since each has a heap of its own. A second saves a fifth of the time.
  sharp.concurrency(2);
  const image =
    "png" in source
      ? sharp(source.png)
      : sharp(source.data, { raw: { width: source.width, height: source.height, channels: source.channels } });
  return image.removeAlpha().resize(size.width, size.height, { fit: "fill", kernel });
}

/** `overlay` is an SVG of the same size. */
export async function encode(source: Source, size: Size, format: Format, overlay?: string): Promise<Buffer> {
  const image = await resized(source, size, "lanczos3");
  if (overlay) image.composite([{ input: Buffer.from(overlay) }]);
  return image.toFormat(format, format === "png" ? { compressionLevel: 3 } : { quality: 88 }).toBuffer();
}

/** The same capture with these parts of it black. Their edges are shares of its width and height, from 0 to 1. */
export async function blanked(source: Source, parts: readonly Rect<"image">[]): Promise<Source> {
  const { data, width, height, channels } = "png" in source ? await decoded(source.png) : source;
  for (const part of parts) {
    const [left, end] = [Math.floor(part.x * width), Math.min(width, Math.ceil(right(part) * width))];
    for (let row = Math.floor(part.y * height); row < Math.min(height, bottom(part) * height); row++) {
      data.fill(0, (row * width + left) * channels, (row * width + end) * channels);
    }
  }
  return { data, width, height, channels };
}

/** A capture of `shows` as one of `region`, at the same density, and black where it does not reach. */
export async function reframed(source: Source, shows: Rect<"layout">, region: Rect<"layout">): Promise<Source> {
  if (sameRect(shows, region)) return source;
  const from = "png" in source ? await decoded(source.png) : source;
  const { channels } = from;
  const pixels = (units: number): number => Math.round((units * from.width) / shows.width);
  const [width, height] = [Math.max(1, pixels(region.width)), Math.max(1, pixels(region.height))];
  const at = { x: pixels(shows.x - region.x), y: pixels(shows.y - region.y), width: from.width, height: from.height };
  const part = intersect<"image">(at, { x: 0, y: 0, width, height }) ?? { x: 0, y: 0, width: 0, height: 0 };
  const data = Buffer.alloc(width * height * channels);
  for (let row = part.y; row < bottom(part); row++) {
    const start = ((row - at.y) * from.width + part.x - at.x) * channels;
    from.data.copy(data, (row * width + part.x) * channels, start, start + part.width * channels);
  }
  return { data, width, height, channels };
}

async function decoded(png: Buffer): Promise<Exclude<Source, { png: Buffer }>> {
  const { default: sharp } = await import("sharp");
  const { data, info } = await sharp(png).removeAlpha().raw().toBuffer({ resolveWithObject: true });
  return { data, width: info.width, height: info.height, channels: 3 };
}

/** Scaled without the ringing of sharper kernels, which would read as extra edges. */
export async function toBitmap(source: Source, size: Size): Promise<Bitmap> {
  const image = await resized(source, size, "linear");
  return { width: size.width, height: size.height, data: await image.raw().toBuffer() };
}
