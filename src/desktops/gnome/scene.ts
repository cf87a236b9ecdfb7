import { encloses } from "../../geometry/rect.js";
import type { Scene, Surface } from "../desktop.js";
import { panelSurface } from "../windows/panel.js";
import type { Owners } from "./owners.js";
import type { ShellScene, ShellWindow } from "./protocol.js";
import type { LogicalMonitor } from "./shell-bus.js";

const popupTypes = ["DROPDOWN_MENU", "POPUP_MENU", "TOOLTIP", "COMBO", "OVERRIDE_OTHER"];
const panelTypes = ["DESKTOP", "DOCK", "NOTIFICATION"];

export function sceneOfShell(shell: ShellScene, logical: readonly LogicalMonitor[], owners: Owners): Scene {
  // What is being dragged lets the pointer through. Mutter lists a Wayland window before it has drawn, with no size.
  const windows = shell.windows.filter(({ type, frame }) => type !== "DND" && frame.width > 0 && frame.height > 0);
  const surfaces = (overChrome: boolean): Surface[] =>
    windows.flatMap((window, index) =>
      window.overChrome === overChrome
        ? [surfaceOf(window, owners.get(window.id) ?? null, windows.slice(0, index), shell.overview)]
        : [],
    );
  const chrome = shell.chrome.map(({ id, name, bounds }) => panelSurface(`shell-${id}`, name, bounds));
  const modal = shell.modal ? `a ${shell.prompt ? "password prompt" : "menu or dialog"} of GNOME Shell` : null;
  return {
    monitors: shell.monitors.map((bounds, index) => {
      const {
        name = `monitor-${index}`,
        scale = 1,
        transform = 0,
      } = logical.find(({ x, y }) => x === bounds.x && y === bounds.y) ?? {};
      return { name, bounds, scale, transform };
    }),
    surfaces: [...surfaces(true), ...chrome, ...surfaces(false)].toSorted(
      (a, b) => Number(b.visible) - Number(a.visible),
    ),
    pointer: shell.pointer,
    grab: shell.overview && !shell.prompt ? "GNOME's overview" : modal,
    showsWindows: shell.showsWindows,
  };
}

function surfaceOf(window: ShellWindow, pid: number | null, above: readonly ShellWindow[], overview: boolean): Surface {
  const behindFullscreen = above.some(
    (other) => other.fullscreen && !other.hidden && encloses<"layout">(other.frame, window.frame),
  );
  const modal = window.type === "MODAL_DIALOG" || window.attached;
  return {
    id: String(window.id),
    kind: kindOf(window.type),
    title: window.title,
    app: window.app,
    pid,
    bounds: window.frame,
    content: window.client ?? window.frame,
    // Where the shell draws the title bar, its buffer has that and the shadow in it.
    buffer: window.client ?? window.buffer,
    protocol: window.x11 ? "x11" : "wayland",
    parent: window.parent === null ? null : String(window.parent),
    // A Wayland app need not tell the compositor that its dialog is modal.
    modal: modal || (window.parent !== null && !window.x11 && kindOf(window.type) === "window" ? null : false),
    workspace: window.workspace === null ? null : String(window.workspace + 1),
    focused: window.focused,
    visible: !window.hidden && !behindFullscreen,
    moving: window.animating || overview,
    ...(window.type === "SPLASHSCREEN" && { splash: true }),
  };
}

function kindOf(type: string): Surface["kind"] {
  if (popupTypes.includes(type)) return "popup";
  return panelTypes.includes(type) ? "panel" : "window";
}
