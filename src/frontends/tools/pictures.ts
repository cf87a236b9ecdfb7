import type { ViewOptions } from "../../contract/options.js";
import type { InlinePicture } from "../../contract/results/observe.js";
import type { Size } from "../../geometry/spaces.js";

/** The largest picture that a model is shown as it is. A larger one is shrunk on its way, and its points then miss. */
export interface PictureLimit {
  readonly edge: number;
  /** In squares whose side is `patchSide` pixels, or 28. */
  readonly patches?: number;
  readonly patchSide?: number;
}

export const anyModel: PictureLimit = { edge: 2576 };
/** Claude's API refuses longer sides in a request with many pictures, and Codex shrinks a picture with more patches. */
export const anyHost: PictureLimit = { edge: 2000, patches: 2500, patchSide: 32 };
const defaultFit = "1280x800";
/** As base64, which is what hosts count. */
const pictureBytes = 5_000_000;

export function withinLimit({ width, height }: Size, limit: PictureLimit): boolean {
  const { edge, patches = Infinity, patchSide = 28 } = limit;
  return Math.max(width, height) <= edge && Math.ceil(width / patchSide) * Math.ceil(height / patchSide) <= patches;
}

/** The size that pictures are to fit: what the view asks for, as far as the limit allows. */
export function frameOf({ fit, scale }: ViewOptions, limit: PictureLimit): Size {
  const asked = fit ?? (scale === undefined ? defaultFit : `${limit.edge}x${limit.edge}`);
  const [width = 1, height = 1] = asked.split(/x/i).map(Number);
  for (let share = 1; ; share *= 0.995) {
    const side = (pixels: number): number => Math.min(Math.ceil(pixels * share), limit.edge);
    const frame = { width: side(width), height: side(height) };
    if (withinLimit(frame, limit)) return frame;
  }
}

/** The same view, with a `fit` that keeps its pictures within the limit. A token takes no other option. */
export function limitedView(view: ViewOptions, limit: PictureLimit): ViewOptions {
  if (view.view !== undefined) return view;
  const { width, height } = frameOf(view, limit);
  return { ...view, fit: `${width}x${height}` };
}

/** For a zoom alone: the pixels of any other picture are targets. */
export async function resized(picture: InlinePicture, frame: Size, enlarge: boolean): Promise<InlinePicture> {
  if (!enlarge && picture.width <= frame.width && picture.height <= frame.height) return picture;
  const { default: sharp } = await import("sharp");
  const { data, info } = await sharp(Buffer.from(picture.base64, "base64"))
    .resize(frame.width, frame.height, { fit: "inside" })
    .png()
    .toBuffer({ resolveWithObject: true });
  return { width: info.width, height: info.height, mimeType: "image/png", base64: data.toString("base64") };
}

/** A picture with too many bytes becomes a JPEG of the same size. */
export async function compact(picture: InlinePicture): Promise<InlinePicture> {
  let { base64, mimeType } = picture;
  for (let quality = 85; base64.length > pictureBytes && quality > 0; quality -= 20) {
    const { default: sharp } = await import("sharp");
    const data = await sharp(Buffer.from(picture.base64, "base64")).jpeg({ quality }).toBuffer();
    [base64, mimeType] = [data.toString("base64"), "image/jpeg"];
  }
  return { ...picture, base64, mimeType };
}
