import { area, bottom, encloses, fromEdges, intersect, right } from "../../geometry/rect.js";
import type { Rect } from "../../geometry/spaces.js";
import type { Scene, Surface } from "../desktop.js";
import { panelSurface } from "../windows/panel.js";
import type { WindowTree, XWindow } from "./window-tree.js";

const panelTypes = ["DESKTOP", "DOCK", "NOTIFICATION"];
const ALL_DESKTOPS = 0xffffffff;

export const windowId = (id: number): string => `0x${id.toString(16)}`;

export function sceneOfWindowTree(tree: WindowTree): Scene {
  // Toolkits and window managers keep helper windows of one pixel, or off the screen.
  const isHelper = ({ managed, frame }: XWindow): boolean =>
    !managed && (area(frame.rect) <= 1 || !tree.monitors.some((monitor) => intersect(monitor.bounds, frame.rect)));
  const windows = tree.windows.filter((window) => window.shape && !window.types.includes("DND") && !isHelper(window));
  const surfaces = windows.flatMap((window, index) => {
    const surface = surfaceOf(window, windows.slice(0, index), tree);
    if (window.viewable || !window.frame.viewable) return [surface];
    // A rolled-up window leaves its title bar.
    return [
      surface,
      { ...panelSurface(`${surface.id}-frame`, window.app, window.frame.rect), protocol: "x11" as const },
    ];
  });
  return {
    monitors: tree.monitors,
    surfaces: surfaces.toSorted((a, b) => Number(b.visible) - Number(a.visible)),
    pointer: tree.pointer,
    grab: null,
  };
}

function surfaceOf(window: XWindow, above: readonly XWindow[], { active, desktopNames, windows }: WindowTree): Surface {
  const content = inset(window.rect, window.shadow, 1);
  const bounds = boundsOf(window, content);
  const behindFullscreen = above.some(
    (other) => other.viewable && other.states.includes("FULLSCREEN") && encloses(other.rect, bounds),
  );
  const parent = windows.find((other) => other.id === window.transientFor);
  const { desktop } = window;
  return {
    id: windowId(window.id),
    kind: kindOf(window),
    title: window.title,
    app: window.app,
    pid: window.pid,
    bounds,
    content,
    buffer: window.rect,
    protocol: "x11",
    parent: parent ? windowId(parent.id) : null,
    modal: window.states.includes("MODAL"),
    workspace: desktop === null || desktop === ALL_DESKTOPS ? null : desktopNames[desktop] || String(desktop + 1),
    focused: window.id === active,
    visible: window.viewable && !behindFullscreen,
    moving: false,
    ...(window.types.includes("SPLASH") && { splash: true }),
  };
}

function kindOf({ types, inputOnly, overrideRedirect, managed }: XWindow): Surface["kind"] {
  if (inputOnly || types.some((type) => panelTypes.includes(type))) return "panel";
  return overrideRedirect && !managed ? "popup" : "window";
}

function boundsOf(window: XWindow, content: Rect<"layout">): Rect<"layout"> {
  if (window.shadow.some((width) => width > 0)) return content;
  const shape = window.shape ?? window.frame.rect;
  // Some window managers' frames are larger than they look, to make resizing easier.
  return (window.decoration.length === 4 && intersect(inset(window.rect, window.decoration, -1), shape)) || shape;
}

function inset(
  rect: Rect<"layout">,
  [west = 0, east = 0, north = 0, south = 0]: readonly number[],
  sign: 1 | -1,
): Rect<"layout"> {
  return fromEdges(rect.x + sign * west, rect.y + sign * north, right(rect) - sign * east, bottom(rect) - sign * south);
}
