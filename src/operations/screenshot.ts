import { TruepointError } from "../contract/errors.js";
import { limits } from "../contract/limits.js";
import type { Request } from "../contract/operations.js";
import type { ScreenshotResult } from "../contract/results.js";
import { area } from "../geometry/rect.js";
import { encode, type Format } from "../imaging/picture.js";
import type { Context } from "./context.js";

/** The client turns this into a file. */
export type Picture = Omit<ScreenshotResult, "path"> & { base64: string };

function formatOf(path: string): Format {
  if (/\.png$/i.test(path)) return "png";
  return /\.webp$/i.test(path) ? "webp" : "jpeg";
}

export async function screenshot(
  { services, sight, view }: Context,
  { path }: Request<"screenshot">,
): Promise<Picture> {
  const { width, height } = view.size;
  if (area(view.size) > limits.picturePixels) {
    throw new TruepointError(
      "invalid_arguments",
      `A ${width}x${height} picture is over the limit of ${limits.picturePixels / 1e6} million pixels.`,
      { fix: "Lower the scale, or give a size to fit." },
    );
  }
  const capture = await services.desktop.capture(view.region, sight.scene);
  const data = await encode(capture, view.size, formatOf(path));
  return { width, height, view: view.token, base64: data.toString("base64") };
}
