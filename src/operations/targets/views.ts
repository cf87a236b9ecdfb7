import { createHash } from "node:crypto";
import { TruepointError } from "../../contract/errors.js";
import type { ViewOptions } from "../../contract/options.js";
import type { ImagePoint } from "../../contract/results/common.js";
import { optionsIn, viewToken } from "../../contract/view-token.js";
import type { Scene, Surface } from "../../desktops/desktop.js";
import { croppedWindow, extentOf } from "../../desktops/scene.js";
import { contains, intersect, round } from "../../geometry/rect.js";
import type { Point, Rect } from "../../geometry/spaces.js";
import { inPicture, layoutPoint, makeView, type View } from "../../geometry/view.js";

export interface NamedView extends View {
  /** Holds the view's options and a digest of what they referred to, so the service need not remember it. */
  readonly token: string;
  /** No window's or element's place is to be told. */
  readonly placeless: boolean;
  /** The id of the window that it shows by itself. Its points mean that window, whatever covers it. */
  readonly isolated: string | null;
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

function newView(scene: Scene, options: ViewOptions): NamedView {
  const { monitor, cropWindow, isolate = false, fit, scale } = options;
  const window = cropWindow === undefined ? null : windowFor(scene, cropWindow, isolate);
  const isolated = isolate ? window : null;
  const region = window?.bounds ?? (monitor === undefined ? extentOf(scene) : monitorBounds(scene, monitor));
  const [width, height] = fit?.split(/x/i).map(Number) ?? [];
  const shown = round(isolated ? region : (intersect(region, extentOf(scene)) ?? region));
  const view = makeView(shown, { scale, fit: width && height ? { width, height } : undefined });

  const monitors = scene.monitors.toSorted((a, b) => a.name.localeCompare(b.name));
  // A window's own picture is the same wherever it is.
  const basis = isolated ? [isolated.id, shown.width, shown.height] : [monitors, window?.bounds ?? null];
  const digest = createHash("sha256").update(JSON.stringify(basis)).digest("hex").slice(0, 8);
  const token = viewToken(digest, options);
  return { ...view, token, placeless: scene.placeless !== undefined, isolated: isolated?.id ?? null };
}

function monitorBounds({ monitors }: Scene, name: string): Rect<"layout"> {
  const monitor = monitors.find((candidate) => candidate.name === name);
  if (monitor) return monitor.bounds;
  throw new TruepointError("invalid_arguments", `There is no monitor named ${JSON.stringify(name)}.`, {
    fix: `Use one of: ${monitors.map((other) => other.name).join(", ")}.`,
  });
}

function windowFor(scene: Scene, id: string, isolate: boolean): Surface {
  const window = croppedWindow(scene, id);
  if (!window) {
    throw new TruepointError("no_match", `No window has the id ${JSON.stringify(id)}.`, {
      fix: "See `truepoint windows`.",
    });
  }
  if (isolate && window.kind !== "window") {
    throw new TruepointError("invalid_arguments", `${id} is a ${window.kind}, and only a window can be isolated.`, {
      fix: "Leave out isolate.",
    });
  }
  if (isolate || (window.visible && scene.monitors.some(({ bounds }) => intersect(bounds, window.bounds))))
    return window;
  throw new TruepointError("off_screen", `Window ${id} is not on screen.`, {
    fix: "It is minimised, hidden or on another workspace. Bring it into view first, or add isolate.",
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
