import type { Rect } from "../../geometry/spaces.js";
import type { Surface } from "../desktop.js";

export function panelSurface(id: string, app: string, bounds: Rect<"layout">): Surface {
  return {
    id,
    kind: "panel",
    title: "",
    app,
    pid: null,
    bounds,
    content: bounds,
    buffer: null,
    protocol: "wayland",
    parent: null,
    modal: null,
    workspace: null,
    focused: false,
    visible: true,
    moving: false,
  };
}
