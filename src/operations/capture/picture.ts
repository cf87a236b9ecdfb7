import { TruepointError } from "../../contract/errors.js";
import { limits } from "../../contract/limits.js";
import type { Warning } from "../../contract/results/common.js";
import type { InlinePicture } from "../../contract/results/observe.js";
import type { Capture } from "../../desktops/desktop.js";
import { focusedWindow } from "../../desktops/scene.js";
import { outerBox } from "../../geometry/error-bounds.js";
import { area } from "../../geometry/rect.js";
import type { Rect, Size } from "../../geometry/spaces.js";
import { type Mark, marksSvg } from "../../imaging/marks.js";
import { encode, type Format, toBitmap } from "../../imaging/picture.js";
import { isPermitted } from "../../policy/access.js";
import { unlistedPopups } from "../../targeting/routing/aim.js";
import type { Context } from "../context.js";

function formatOf(path: string): Format {
  if (/\.png$/i.test(path)) return "png";
  return /\.webp$/i.test(path) ? "webp" : "jpeg";
}

/** The pixels of a region, without what is off limits. That includes a denied app's menu that the desktop does not list. */
export async function captureOf({ services, cache, view }: Context, region: Rect<"layout">): Promise<Captured> {
  if (view.isolated !== null) return services.gate.captureWindow(view.isolated, region, cache.scene);
  const focused = focusedWindow(cache.scene);
  const { popups } =
    focused && !isPermitted(focused) && !cache.scene.placeless
      ? await unlistedPopups(cache, null).catch(() => ({ popups: [] }))
      : { popups: [] };
  const menus = popups.flatMap(({ box, errorBounds, frame }) =>
    box ? { surface: frame.window, part: outerBox(box, errorBounds) } : [],
  );
  return services.gate.capture(region, cache.scene, menus);
}

export interface Captured {
  readonly capture: Capture;
  readonly warnings: Warning[];
}

/** A picture of `region` at `size`, in the format that `path` ends with. */
export async function picture(
  context: Context,
  region: Rect<"layout">,
  size: Size,
  path: string,
  captured?: Captured,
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
  const { capture, warnings } = captured ?? (await captureOf(context, region));
  const overlay = marks.length > 0 ? marksSvg(await toBitmap(capture, size), marks) : undefined;
  const data = await encode(capture, size, format, overlay);
  if (!captured && "data" in capture) capture.recycle?.();
  return {
    width,
    height,
    mimeType: `image/${format}`,
    base64: data.toString("base64"),
    ...(warnings.length > 0 && { warnings }),
  };
}
