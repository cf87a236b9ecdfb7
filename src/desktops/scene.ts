import { boundingBox, contains } from "../geometry/rect.js";
import type { Point, Rect } from "../geometry/spaces.js";
import type { Scene, Surface } from "./desktop.js";

type At = Point<"layout">;

export const extentOf = (scene: Scene): Rect<"layout"> => boundingBox(scene.monitors.map(({ bounds }) => bounds));

/** Whether it is known to hide what lies below it, and to take its clicks. */
export const isSolid = ({ visible, mayPassInput }: Surface): boolean => visible && !mayPassInput;

/** The topmost surface that is known to take a click there. */
export function surfaceAt({ surfaces }: Scene, point: At): Surface | null {
  return surfaces.find((surface) => isSolid(surface) && contains(surface.bounds, point)) ?? null;
}

/** The layers above that surface which may take the click in its stead. */
export function layersOver(scene: Scene, point: At): Surface[] {
  const here = scene.surfaces.filter(({ visible, bounds }) => visible && contains(bounds, point));
  return here.filter((_, level) => !here.slice(0, level + 1).some(isSolid));
}

/** The window itself, or the one that a popup belongs to. */
export function windowOf(scene: Scene, surface: Surface): Surface | null {
  if (surface.kind !== "popup") return surface.kind === "window" ? surface : null;
  const parent = scene.surfaces.find(({ id }) => id === surface.parent);
  if (parent) return windowOf(scene, parent);
  const family = scene.surfaces.filter(
    ({ kind, pid, visible }) => kind === "window" && visible && pid !== null && pid === surface.pid,
  );
  return family.find(({ focused }) => focused) ?? family[0] ?? null;
}

/** The window that gets the keys. Null when none does, or when the desktop's own interface holds them. */
export function focusedWindow(scene: Scene): Surface | null {
  const surface = scene.surfaces.find(({ focused }) => focused);
  return surface && scene.grab === null ? windowOf(scene, surface) : null;
}

/** The same surface in another scene. */
export function surfaceIn({ surfaces }: Scene, { id }: Pick<Surface, "id">): Surface | null {
  return surfaces.find((surface) => surface.id === id) ?? null;
}

/** The surface that a view is cropped to: the one with that id, or else the topmost window of the app with that id. */
export function croppedWindow({ surfaces }: Scene, id: string): Surface | null {
  return (
    surfaces.find((each) => each.id === id) ?? surfaces.find(({ kind, app }) => kind === "window" && app === id) ?? null
  );
}

const maxListed = 10;

/** Some windows, for a message. */
export function listed(windows: readonly Surface[]): string {
  const lines = windows.map(({ id, app, title }) => `#${id} ${app} ${JSON.stringify(title.slice(0, 80))}`);
  return `${lines.slice(0, maxListed).join("; ") || "No windows"}${windows.length > maxListed ? "; ..." : "."}`;
}
