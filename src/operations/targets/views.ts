import { createHash } from "node:crypto";
import { TruepointError } from "../../contract/errors.js";
import type { ViewOptions } from "../../contract/options.js";
import type { ImagePoint } from "../../contract/results/common.js";
import { optionsIn, viewToken } from "../../contract/view-token.js";
import type { Scene } from "../../desktops/desktop.js";
import { croppedWindow, extentOf } from "../../desktops/scene.js";
import { contains, intersect, round } from "../../geometry/rect.js";
import type { Point, Rect } from "../../geometry/spaces.js";
import { inPicture, layoutPoint, makeView, type View } from "../../geometry/view.js";

export interface NamedView extends View {
  /** Holds the view's options and a digest of what they referred to, so the service need not remember it. */
  readonly token: string;
  /** No window's or element's place is to be told. */
  readonly placeless: boolean;
}

export function requirePlaces({ placeless }: Scene): void {
  if (placeless) throw placeless;
}

/** Pictures, points and raw input need no window's place. */
export function requireScreen(scene: Scene): void {
  if (!scene.hasScreen) requirePlaces(scene);
}

export function viewOf(scene: Scene, options: ViewOptions, renew: boolean): NamedView {
  if (scene.monitors.length === 0) {
    throw new TruepointError("no_desktop", "The desktop has no monitor.", { fix: "Connect or turn on a monitor." });
  }
  if (options.monitor) requireScreen(scene);
  if (options.cropWindow) requirePlaces(scene);
  if (options.view === undefined || (scene.placeless && !scene.hasScreen)) return newView(scene, options);
  const earlier = optionsIn(options.view);
  if (renew) return newView(scene, earlier);

  const stale = (cause?: unknown): TruepointError =>
    staleView("The monitors or the cropped window have changed since that screenshot.", cause);
  let view: NamedView;
  try {
    view = newView(scene, earlier);
  } catch (cause) {
    throw stale(cause);
  }
  if (view.token !== options.view) throw stale();
  return view;
}

export function staleView(message: string, cause?: unknown): TruepointError {
  return new TruepointError("stale_view", message, {
    fix: "Take a new screenshot, and read the point off that.",
    cause,
  });
}

function newView(scene: Scene, { monitor, cropWindow, fit, scale }: ViewOptions): NamedView {
  const window = cropWindow === undefined ? null : windowBounds(scene, cropWindow);
  const region = window ?? (monitor === undefined ? extentOf(scene) : monitorBounds(scene, monitor));
  const [width, height] = fit?.split(/x/i).map(Number) ?? [];
  const shown = round(intersect(region, extentOf(scene)) ?? region);
  const view = makeView(shown, { scale, fit: width && height ? { width, height } : undefined });

  const monitors = scene.monitors.toSorted((a, b) => a.name.localeCompare(b.name));
  const digest = createHash("sha256")
    .update(JSON.stringify([monitors, window]))
    .digest("hex")
    .slice(0, 8);
  const token = viewToken(digest, { monitor, cropWindow, fit, scale });
  return { ...view, token, placeless: scene.placeless !== undefined };
}

function monitorBounds({ monitors }: Scene, name: string): Rect<"layout"> {
  const monitor = monitors.find((candidate) => candidate.name === name);
  if (monitor) return monitor.bounds;
  throw new TruepointError("invalid_arguments", `There is no monitor named ${JSON.stringify(name)}.`, {
    fix: `Use one of: ${monitors.map((other) => other.name).join(", ")}.`,
  });
}

function windowBounds(scene: Scene, id: string): Rect<"layout"> {
  const window = croppedWindow(scene, id);
  if (!window) {
    throw new TruepointError("no_match", `No window has the id ${JSON.stringify(id)}.`, {
      fix: "See `truepoint windows`.",
    });
  }
  if (window.visible && scene.monitors.some(({ bounds }) => intersect(bounds, window.bounds))) return window.bounds;
  throw new TruepointError("off_screen", `Window ${id} is not on screen.`, {
    fix: "Bring it into view first: it is minimised, hidden or on another workspace.",
  });
}

/** The place that a caller's pixel means. It is never clamped. */
export function placeOf(scene: Scene, view: View, pixel: ImagePoint): Point<"layout"> {
  requireScreen(scene);
  const point = layoutPoint(view, pixel);
  const pictured = inPicture(view, pixel);
  if (pictured && scene.monitors.some(({ bounds }) => contains(bounds, point))) return point;
  const { width, height } = view.size;
  throw new TruepointError(
    "off_screen",
    `${pixel.x},${pixel.y} is ${pictured ? "between the monitors" : `outside the ${width}x${height} picture`}.`,
    {
      fix: pictured
        ? "Choose a point on a monitor; `truepoint monitors` gives their boxes."
        : `Give a point from 0,0 to ${width - 1},${height - 1}, with the same view options as the screenshot had.`,
    },
  );
}
