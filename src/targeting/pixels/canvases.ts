import { filterAsync, mapAsync } from "../../base/async.js";
import { TruepointError } from "../../contract/errors.js";
import type { Scope } from "../../contract/options.js";
import type { Surface } from "../../desktops/desktop.js";
import type { Rect } from "../../geometry/spaces.js";
import { frameOf } from "../binding/shell.js";
import { isScoped, surfacesIn } from "../query/scope.js";
import type { SceneCache } from "../scene-cache.js";
import type { Element } from "../tree/element.js";
import { boxInWindow } from "../tree/in-view.js";
import { isCanvas, isLarge, isShowing } from "../tree/naming.js";
import { windowIfRead } from "../tree/read-window.js";

/** The parts of a window with a tree that its app draws without elements. */
export interface Canvases {
  readonly window: Surface;
  readonly elements: readonly Element[];
  readonly boxes: readonly Rect<"layout">[];
}

/** Those that this look has met so far. In a search of all windows, only the focused one's count. */
export async function canvasesIn(cache: SceneCache, scope: Scope): Promise<Canvases[]> {
  if (cache.scene.placeless) return [];
  const isMeant = (window: Surface): boolean =>
    window.kind === "window" && window.visible && (isScoped(scope) || window.focused);
  const windows = (await surfacesIn(cache, scope)).filter(
    (window) => isMeant(window) && cache.services.gate.access.isReadable(window),
  );
  const all = await mapAsync(windows, async (window) => {
    const elements = await canvasesOf(cache, window);
    return { window, elements, boxes: (await mapAsync(elements, boxInWindow)).filter((box) => box !== null) };
  });
  return all.filter(({ boxes }) => boxes.length > 0);
}

async function canvasesOf(cache: SceneCache, window: Surface): Promise<Element[]> {
  try {
    const frame = await frameOf(cache, window);
    const walk = typeof frame === "string" ? null : await windowIfRead(frame);
    const large = walk?.nodes.filter(isLarge) ?? [];
    return await filterAsync(large, async (each) => (await isCanvas(each)) && isShowing(each));
  } catch (error) {
    cache.services.progress.check();
    // The search of the trees tells of an app that does not answer.
    if (error instanceof TruepointError) return [];
    throw error;
  }
}
