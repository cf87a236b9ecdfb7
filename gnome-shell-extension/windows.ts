import Meta from "gi://Meta";
import { type Methods, windowModes } from "../src/desktops/gnome/protocol.js";

const now = (): number => global.display.get_current_time_roundtrip();

function windowWith(id: number): Meta.Window {
  const window = global.display.list_all_windows().find((each) => each.get_id() === id);
  // Mutter does not manage menus and tooltips, and some of its calls assert that.
  if (!window || window.is_override_redirect()) throw new Error("There is no such window");
  return window;
}

export function actorOf(id: number): Meta.WindowActor {
  const window = windowWith(id);
  const actor = global.get_window_actors().find((each) => each.meta_window === window);
  if (!actor) throw new Error("The window has not been drawn");
  return actor;
}

function workspaceAt(index: number): Meta.Workspace {
  const workspace = global.workspace_manager.get_workspace_by_index(index);
  if (!workspace) throw new Error("There is no such workspace");
  return workspace;
}

export function mode(id: number): number {
  const window = windowWith(id);
  const maximized = window.maximized_horizontally && window.maximized_vertically;
  const shown = window.is_fullscreen() ? "fullscreen" : maximized ? "maximized" : "normal";
  return windowModes.indexOf(window.minimized ? "minimized" : shown);
}

export function setMode(id: number, index: number): void {
  const window = windowWith(id);
  const wanted = windowModes[index];
  if (!wanted) throw new Error("There is no such mode");
  if (wanted === "minimized") return window.minimize();
  if (window.minimized) {
    window.unminimize();
    window.raise();
  }
  if (wanted === "fullscreen") return window.make_fullscreen();
  if (window.is_fullscreen()) window.unmake_fullscreen();
  // From GNOME 49, these take no directions.
  const directions = window.maximize.length > 0 ? [Meta.MaximizeFlags.BOTH] : [];
  if (wanted === "maximized") window.maximize(...directions);
  // GNOME 51 forgets the size from before full screen if a window that is not maximised is unmaximised.
  else if (window.maximized_horizontally || window.maximized_vertically) window.unmaximize(...directions);
}

export function place(id: number, x: number, y: number, width: number, height: number): void {
  const window = windowWith(id);
  // A Wayland window that is also resized moves only once its app has drawn, and not at all if it keeps its size.
  window.move_frame(true, x, y);
  window.move_resize_frame(true, x, y, width, height);
}

export function close(id: number): void {
  windowWith(id).delete(now());
}

export function workspaces(): Methods["workspaces"]["gives"] {
  const manager = global.workspace_manager;
  return { count: manager.get_n_workspaces(), active: manager.get_active_workspace_index() };
}

export function showWorkspace(index: number): void {
  workspaceAt(index).activate(now());
}

export function sendTo(id: number, index: number): void {
  windowWith(id).change_workspace(workspaceAt(index));
}
