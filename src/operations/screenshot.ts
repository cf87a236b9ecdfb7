import { TruepointError } from "../contract/errors.js";
import { limits } from "../contract/limits.js";
import type { Request } from "../contract/operations.js";
import type { InlinePicture } from "../contract/results.js";
import type { Capture } from "../desktops/desktop.js";
import { area } from "../geometry/rect.js";
import type { Rect, Size } from "../geometry/spaces.js";
import { type Mark, marksSvg } from "../imaging/marks.js";
import { encode, type Format, toBitmap } from "../imaging/picture.js";
import { annotations } from "./annotate.js";
import type { Answer, Context } from "./context.js";

function formatOf(path: string): Format {
  if (/\.png$/i.test(path)) return "png";
  return /\.webp$/i.test(path) ? "webp" : "jpeg";
}

/** A picture of `region` at `size`, in the format that `path` ends with. */
export async function picture(
  { services, sight }: Context,
  region: Rect<"layout">,
  size: Size,
  path: string,
  taken?: Capture,
  marks: readonly Mark[] = [],
): Promise<InlinePicture> {
  const { width, height } = size;
  if (area(size) > limits.picturePixels) {
    throw new TruepointError(
      "invalid_arguments",
      `A ${width}x${height} picture is over the limit of ${limits.picturePixels / 1e6} million pixels.`,
      { fix: "Lower the scale, or give a size to fit." },
    );
  }
  const format = formatOf(path);
  const capture = taken ?? (await services.desktop.capture(region, sight.scene));
  const overlay = marks.length > 0 ? marksSvg(await toBitmap(capture, size), marks) : undefined;
  const data = await encode(capture, size, format, overlay);
  if (!taken && "data" in capture) capture.recycle?.();
  return { width, height, mimeType: `image/${format}`, base64: data.toString("base64") };
}

export async function screenshot(
  context: Context,
  { path, annotate }: Request<"screenshot">,
): Promise<Answer<"screenshot">> {
  const { region, size, token } = context.view;
  const { legend, marks } = annotate ? await annotations(context) : { legend: {}, marks: [] };
  return { ...(await picture(context, region, size, path, undefined, marks)), view: token, ...legend };
}
