import { isTerminal } from "../../desktops/apps/terminals.js";
import type { Surface } from "../../desktops/desktop.js";
import { toolkits } from "../binding/choose-toolkit.js";
import type { SceneCache } from "../scene-cache.js";

const byPixels = "Take a screenshot, and click a point.";

/** What to do about a window that has no accessible frame, going by what kind of app it is. */
export async function noTreeAdvice(cache: SceneCache, window: Surface): Promise<string> {
  const { apps } = cache.services;
  const pids = await Promise.all((await cache.applications()).map((app) => app.peer.pid()));
  const remedy = window.kind === "window" ? toolkits().remedyFor(apps.mapsOf(window)) : null;
  if (!remedy && isTerminal(window)) return "This terminal has no tree. Read it in a screenshot, and use type and key.";
  if (pids.some((pid) => pid !== null && pid === window.pid))
    return `Its app has accessibility on, but does not list this window, or not yet. ${byPixels}`;
  if (!remedy) return `No way is known to give it a tree. ${byPixels}`;
  return `${byPixels} For a tree, the app must be quit entirely, and started ${remedy}.`;
}
