import type { Sharp } from "sharp";
import type { Size } from "../geometry/spaces.js";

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

/** Scaled without the ringing of sharper kernels, which would read as extra edges. */
export async function toBitmap(source: Source, size: Size): Promise<Bitmap> {
  const image = await resized(source, size, "linear");
  return { width: size.width, height: size.height, data: await image.raw().toBuffer() };
}
