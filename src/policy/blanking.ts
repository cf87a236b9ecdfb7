import type { Warning } from "../contract/results/common.js";
import type { Scene, Surface } from "../desktops/desktop.js";
import { extentOf, isSolid } from "../desktops/scene.js";
import { sameRect, subtract } from "../geometry/rect.js";
import type { Rect } from "../geometry/spaces.js";
import { isPermitted, labelOf } from "./access.js";

type Box = Rect<"layout">;

const deniedIn = (scene: Scene): Surface[] => scene.surfaces.filter((surface) => !isPermitted(surface));

/** Whether a window that is off limits may be drawn somewhere else than the scene says, as during an animation. */
export function mayBeAnywhere(scene: Scene): boolean {
  if (scene.placeless) return deniedIn(scene).some(({ visible }) => visible);
  const hasDenied = deniedIn(scene).some(({ kind }) => kind === "window");
  return hasDenied && (scene.showsWindows === true || scene.surfaces.some(({ visible, moving }) => visible && moving));
}

/** The parts of the screen that show something off limits, each with the surface that it belongs to. */
export function deniedParts(scene: Scene): { surface: Surface; part: Box }[] {
  const { surfaces } = scene;
  const firstWindow = surfaces.findIndex(({ kind, visible }) => kind === "window" && visible);
  return deniedIn(scene).flatMap((surface) => {
    if (mayBeAnywhere(scene)) return surface.kind === "window" ? { surface, part: extentOf(scene) } : [];
    const level = surfaces.indexOf(surface);
    // A wallpaper shows nothing of any app, and an allowed window's menu may hang over it.
    if (surface.kind === "panel" && firstWindow >= 0 && level > firstWindow) return [];
    const covers =
      surface.visible && !surface.outOfOrder
        ? surfaces.slice(0, level).filter((each) => isSolid(each) && hides(each))
        : [];
    const shown = surface.visible ? [surface.bounds] : tabOf(surface, scene);
    const holes = covers.map(({ bounds }) => bounds);
    return shown.flatMap((box) => subtract(box, holes)).map((part) => ({ surface, part }));
  });
}

/** A panel may be mostly transparent, as the shade behind a dialog is. */
const hides = ({ kind, outOfOrder }: Surface): boolean => kind !== "panel" && !outOfOrder;

/** A window behind another tab of its group still shows its title, above the place that they share. */
function tabOf({ bounds, content, workspace }: Surface, { surfaces }: Scene): Box[] {
  const front = surfaces.find(
    (each) => each.visible && each.workspace === workspace && sameRect(each.content, content),
  );
  return front && content.y - bounds.y > 8 ? [{ ...bounds, height: content.y - bounds.y }] : [];
}

export function blankedWarning(surfaces: readonly Surface[], what: string): Warning[] {
  const labels = [...new Set(surfaces.map(labelOf))].join(", ");
  return labels ? [{ kind: "blanked", message: `${what} what is off limits to this connection: ${labels}.` }] : [];
}
