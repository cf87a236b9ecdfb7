import type { TracePicture } from "../../contract/trace.js";
import type { Surface } from "../../desktops/desktop.js";
import { boundingBox, intersect } from "../../geometry/rect.js";
import type { Point, Rect } from "../../geometry/spaces.js";
import { imagePoint, imageRect, makeView, type View } from "../../geometry/view.js";
import { encode } from "../../imaging/picture.js";
import { type Captured, captureOf } from "../capture/picture.js";
import { untilSettled } from "../capture/settled.js";
import { type Context, look, type Services } from "../context.js";
import { requireScreen } from "../targets/views.js";

/** An encoded picture, and what it shows. */
export interface Taken {
  readonly webp: Buffer;
  readonly view: View;
  readonly surfaces: readonly Surface[];
}

/** What to mark on a picture. */
export interface Marks {
  readonly box?: Rect<"layout"> | null;
  readonly points?: readonly Point<"layout">[];
  /** The process whose windows and menus the page zooms to. */
  readonly pid?: number | null;
}

export const largestPicture = { width: 1920, height: 1200 };
/** Most animations have ended by then, and a video is not to hold up every act. */
const settlingMs = 600;

/** The whole desktop, or else the `isolated` window, through the gate. With `settled`, once it has stopped changing. */
export async function takePicture(services: Services, settled: boolean, isolated?: string): Promise<Taken> {
  const options = { cropWindow: isolated, isolate: isolated !== undefined };
  const context = await look(services, options);
  requireScreen(context.cache.scene);
  if (!settled) return encoded(context, await captureOf(context, context.view.region));
  const last = await untilSettled(context, options, false, settlingMs);
  return encoded(last.context, last.captured);
}

async function encoded(
  { cache: { scene }, view: { region, isolated } }: Context,
  { capture }: Captured,
): Promise<Taken> {
  const view = makeView(region, { scale: Math.max(...scene.monitors.map(({ scale }) => scale)), fit: largestPicture });
  const surfaces = scene.placeless || isolated !== null ? [] : scene.surfaces;
  return { webp: await encode(capture, view.size, "webp"), view, surfaces };
}

export function marked({ view, surfaces }: Taken, { box, points = [], pid }: Marks): Omit<TracePicture, "id"> {
  const own = surfaces.filter((each) => pid && each.pid === pid && each.visible && each.kind !== "panel");
  const app =
    own.length > 0 && intersect(boundingBox([...own.map(({ bounds }) => bounds), ...(box ? [box] : [])]), view.region);
  return {
    ...view.size,
    ...(box && { box: imageRect(view, box) }),
    ...(points.length > 0 && { points: points.map((point) => imagePoint(view, point)) }),
    ...(app && { app: imageRect(view, app) }),
  };
}
