import type { Sharp } from "sharp";
import { bottom, intersect, right, sameRect } from "../geometry/rect.js";
import type { Rect, Size } from "../geometry/spaces.js";

/** A capture at any density: rows of RGB or RGBA, or a PNG file's bytes. */
export type Source = Raw | { readonly png: Buffer };

type Raw<Channels = 3 | 4> = Size & { readonly data: Buffer; readonly channels: Channels };

export type Format = "png" | "jpeg" | "webp";

/** One byte for each pixel. */
export interface Grey extends Size {
  readonly data: Uint8Array;
}

/** Rows of RGB from the top. */
export interface Bitmap extends Size {
  readonly data: Buffer;
}

async function resized(source: Source | Raw<1>, size: Size, kernel: "lanczos3" | "linear" | "cubic"): Promise<Sharp> {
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

/** With their edges as shares of the region's width and height, from 0 to 1. */
function sharesOf(region: Rect<"layout">, parts: readonly Rect<"layout">[]): Rect<"image">[] {
  return parts
    .flatMap((part) => intersect(part, region) ?? [])
    .map(({ x, y, width, height }) => ({
      x: (x - region.x) / region.width,
      y: (y - region.y) / region.height,
      width: width / region.width,
      height: height / region.height,
    }));
}

/** The same capture of `region`, with these parts of it black. */
export async function blanked(source: Source, region: Rect<"layout">, parts: readonly Rect<"layout">[]): Promise<Raw> {
  const { data, width, height, channels } = "png" in source ? await decoded(source.png) : source;
  for (const part of sharesOf(region, parts)) {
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

async function decoded(png: Buffer): Promise<Raw> {
  const { default: sharp } = await import("sharp");
  const { data, info } = await sharp(png).removeAlpha().raw().toBuffer({ resolveWithObject: true });
  return { data, width: info.width, height: info.height, channels: 3 };
}

/** Scaled without the ringing of sharper kernels, which would read as extra edges. */
export async function toBitmap(source: Source, size: Size): Promise<Bitmap> {
  const image = await resized(source, size, "linear");
  return { width: size.width, height: size.height, data: await image.raw().toBuffer() };
}

/** At another size, with a white margin around it. */
export async function enlargedGrey(grey: Grey, size: Size, margin: number): Promise<Grey> {
  const image = await resized({ ...grey, data: Buffer.from(grey.data), channels: 1 }, size, "cubic");
  const padded = image.extend({ top: margin, right: margin, bottom: margin, left: margin, background: "white" });
  const { data, info } = await padded.toColourspace("b-w").raw().toBuffer({ resolveWithObject: true });
  return { data, width: info.width, height: info.height };
}
