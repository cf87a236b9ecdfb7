import { area, centre, intersect, subtract } from "../../geometry/rect.js";
import type { Point } from "../../geometry/spaces.js";
import type { Scene, Surface } from "../desktop.js";
import { notFocused } from "../ipc/replies.js";
import { dispatchersOf } from "./dispatch.js";
import type { HyprlandIpc } from "./ipc.js";

export async function focus(
  ipc: HyprlandIpc,
  window: Surface,
  point: Point<"layout">,
  scene: () => Promise<Scene>,
): Promise<void> {
  const [dispatch, { followMouse, pointer, clients }] = await Promise.all([
    dispatchersOf(ipc),
    ipc.ask("followMouse", "pointer", "clients"),
  ]);
  const floating = clients.some((client) => client.address === window.id && client.floating);
  const focusWithPointerAt = async (place: Point<"layout"> | null): Promise<boolean> => {
    const replies = await ipc.batch([
      dispatch.focus(window.id),
      ...(floating ? [dispatch.raise(window.id)] : []),
      ...(place ? [dispatch.movePointer(place)] : []),
    ]);
    const complaint = replies.find((reply) => reply !== "ok");
    if (complaint !== undefined) throw notFocused(window.title, `Hyprland said ${JSON.stringify(complaint)}`);
    return (await ipc.ask("active")).active.address === window.id;
  };
  // Focusing warps the pointer to the window's centre, and putting it back can undo the focus. Even where focus does not
  // follow the pointer, it does between a tiled and a floating window, unless `follow_mouse` is 3.
  if (await focusWithPointerAt(followMouse === 3 ? pointer : point)) return;
  // So a window that covers the point takes the focus back.
  if (await focusWithPointerAt(uncoveredPoint(window.id, await scene()))) return;
  throw notFocused(window.title, "Hyprland kept the focus elsewhere");
}

function uncoveredPoint(id: string, { surfaces, monitors }: Scene): Point<"layout"> | null {
  const level = surfaces.findIndex((surface) => surface.id === id);
  const window = surfaces[level];
  if (!window) return null;
  const covers = surfaces
    .slice(0, level)
    .flatMap(({ visible, mayPassInput, bounds }) => (visible && !mayPassInput ? bounds : []));
  const [largest] = monitors
    .flatMap(({ bounds }) => intersect(bounds, window.content) ?? [])
    .flatMap((part) => subtract(part, covers))
    .toSorted((a, b) => area(b) - area(a));
  return largest ? centre(largest) : null;
}

/**
 * Hyprland ignores a motion that stays within a pixel, so a window that has moved under the pointer would take a press
 * for one at its old place. Its own dispatcher is never ignored.
 */
export async function renewPointerFocus(ipc: HyprlandIpc, point: Point<"layout">): Promise<void> {
  const { pointer } = await ipc.ask("pointer");
  if (Math.floor(point.x) !== Math.floor(pointer.x) || Math.floor(point.y) !== Math.floor(pointer.y)) return;
  await ipc.batch([(await dispatchersOf(ipc)).movePointer(point)]);
}
