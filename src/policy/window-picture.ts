import type { Warning } from "../contract/results/common.js";
import type { Capture, Desktop, Scene, Surface } from "../desktops/desktop.js";
import { isSolid, surfaceIn } from "../desktops/scene.js";
import { noOwnPicture } from "../desktops/windows/no-picture.js";
import { intersect, sameRect, subtract } from "../geometry/rect.js";
import type { Rect } from "../geometry/spaces.js";
import { reframed } from "../imaging/picture.js";
import type { Access } from "./access.js";
import { Outdated } from "./outdated.js";

/** A region with one window's own pixels, and black around them. `seen` is that window as the caller last had it. */
export async function pictureOfWindow(
  desktop: Desktop,
  gate: { readonly access: Access; scene(): Promise<Scene> },
  seen: Surface | null,
  region: Rect<"layout">,
): Promise<{ capture: Capture; warnings: Warning[] }> {
  const permitted = async (): Promise<[Surface, Scene]> => {
    const scene = await gate.scene();
    const window = seen && surfaceIn(scene, seen);
    if (!window || !sameRect(seen.bounds, window.bounds)) throw new Outdated("the window has moved or closed");
    gate.access.require(window);
    return [window, scene];
  };
  const [window, scene] = await permitted();
  if (!desktop.captureWindow) throw noOwnPicture(window, "this compositor does not offer that");
  const { capture, shows, isPartial = false } = await desktop.captureWindow(window, scene);
  // The screen may have been locked while the picture was taken.
  await permitted();
  return { capture: await reframed(capture, shows, region), warnings: staleWarnings(scene, window, isPartial) };
}

/** A compositor asks no new frames of a window of which nothing shows, and an app may stop drawing by itself. */
function staleWarnings(scene: Scene, window: Surface, isPartial: boolean): Warning[] {
  if (isPartial) {
    return [
      { kind: "may_be_stale", message: `Window ${window.id} did not draw what is covered, so parts of it are black.` },
    ];
  }
  const above = scene.surfaces.slice(0, scene.surfaces.indexOf(window)).filter(isSolid);
  const uncovered = subtract(
    window.content,
    above.map(({ bounds }) => bounds),
  );
  const shows = uncovered.some((part) => scene.monitors.some(({ bounds }) => intersect(bounds, part)));
  if (window.visible && shows) return [];
  const message = `Nothing of window ${window.id} is on screen, so its app may have stopped drawing. Check what matters with snapshot or read.`;
  return [{ kind: "may_be_stale", message }];
}
