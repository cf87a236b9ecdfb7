import type { Size } from "../../geometry/spaces.js";
import type { Surface } from "../desktop.js";
import { panelSurface } from "./panel.js";

/** Made-up places lie in a row that starts far beyond any monitor, and so far apart that no window covers another. */
const row = { start: 1_000_000, pitch: 20_000 };

/** A window of a scene that is `placeless`. */
export function unplacedWindow(id: string, app: string, size: Size = { width: 0, height: 0 }): Surface {
  return { ...panelSurface(id, app, { x: 0, y: 0, width: size.width, height: size.height }), kind: "window" };
}

/** Gives each its made-up place. The stacking is not known: the active window is likely on top, and then the youngest. */
export function inARow(oldestFirst: readonly Surface[]): Surface[] {
  return oldestFirst
    .map((window, index) => {
      const bounds = { ...window.bounds, x: row.start + index * row.pitch };
      return { ...window, bounds, content: bounds };
    })
    .reverse()
    .sort((a, b) => Number(b.focused) - Number(a.focused));
}
