import { pollUntil } from "../../base/time.js";
import { intersect, subtract } from "../../geometry/rect.js";
import type { Rect } from "../../geometry/spaces.js";
import { untilAppsIdle } from "../apps/idle.js";
import type { Scene, Surface, WindowCapture } from "../desktop.js";
import { blackPixels } from "../pixel-words.js";
import { noOwnPicture } from "../windows/no-picture.js";
import { pasteImage } from "./capture.js";
import { unlessRefused, XConnection } from "./connection.js";
import { frameOf, VIEWABLE } from "./window-tree.js";

const AUTOMATIC = 0;
const RAW_RECTANGLES = 0;
const redrawMs = 2000;
/** An app has finished drawing when it has drawn nothing for this long. */
const quietMs = 40;

/** One window's picture from the pixmap that Composite keeps of it. The connection's end undoes all that it has set up. */
export async function captureWindow(
  env: Record<string, string>,
  window: Surface,
  scene: Scene,
): Promise<WindowCapture> {
  const x = await XConnection.open(env);
  try {
    const frame = await frameOf(x, Number(window.id));
    if ((await x.ask("core", "GetWindowAttributes", Number(window.id))).mapState !== VIEWABLE)
      throw noOwnPicture(window, "X11 keeps no pixels of a window that is minimised or on another workspace");
    if (!(await x.ask("core", "QueryExtension", "Composite")).present)
      throw noOwnPicture(window, "the X server has no Composite");
    const { xPos, yPos, width, height, borderWidth } = await x.ask("core", "GetGeometry", frame);
    const shows: Rect<"layout"> = { x: xPos + borderWidth, y: yPos + borderWidth, width, height };

    const kept = await pixmapOf(x, frame);
    const undrawn = kept === null ? await redirect(x, frame, shows, window, scene) : [];
    const pixmap = kept ?? (await pixmapOf(x, frame));
    if (pixmap === null) throw noOwnPicture(window, "it was hidden meanwhile");
    const capture = blackPixels(shows);
    await pasteImage(x, capture, pixmap, { x: borderWidth, y: borderWidth, width, height }, { x: 0, y: 0 });
    for (const part of undrawn) {
      for (let row = part.y - shows.y; row < part.y - shows.y + part.height; row++) {
        const start = (row * width + part.x - shows.x) * 3;
        capture.data.fill(0, start, start + part.width * 3);
      }
    }
    return { capture, shows, isPartial: undrawn.some((part) => intersect(part, window.content)) };
  } finally {
    x.close();
  }
}

/** Null unless the window is redirected, as a compositing manager has all of them. */
async function pixmapOf(x: XConnection, frame: number): Promise<number | null> {
  const pixmap = x.newId();
  await x.tell("composite", "NameWindowPixmap", frame, pixmap);
  return (await unlessRefused(x.ask("core", "GetGeometry", pixmap))) && pixmap;
}

/**
 * Gives a window a pixmap, and waits for its app to fill that. The pixmap starts as a copy of the screen, with whatever
 * covers the window, so the parts that have not been drawn since are returned.
 */
async function redirect(
  x: XConnection,
  frame: number,
  shows: Rect<"layout">,
  window: Surface,
  scene: Scene,
): Promise<Rect<"layout">[]> {
  let undrawn = [shows];
  let drawnAt = performance.now();
  x.onEvent((event) => {
    if (event.name !== "DamageNotify") return;
    const { area } = event;
    const drawn = { x: shows.x + area.x, y: shows.y + area.y, width: area.w, height: area.h };
    undrawn = undrawn.flatMap((part) => subtract(part, [drawn]));
    drawnAt = performance.now();
  });
  // The first damage is the part that shows, which must not be covered before it has been copied.
  await x.tell("core", "GrabServer");
  await x.tell("damage", "Create", x.newId(), frame, RAW_RECTANGLES);
  await x.tell("composite", "RedirectWindow", frame, AUTOMATIC);
  await x.tell("core", "UngrabServer");
  await pollUntil(() => !undrawn.some((part) => intersect(part, window.content)), redrawMs);
  // The server may have painted no more than the background.
  await untilAppsIdle({ ...scene, surfaces: [window] });
  await pollUntil(() => performance.now() - drawnAt >= quietMs, 5 * quietMs);
  return undrawn;
}
