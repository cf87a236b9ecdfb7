import type Clutter from "gi://Clutter";
import Gio from "gi://Gio";
import Meta from "gi://Meta";
import * as Main from "resource:///org/gnome/shell/ui/main.js";
import type { Box, ShellScene, ShellWindow } from "../src/desktops/gnome/protocol.js";

const animatedProperties = ["x", "y", "scale-x", "scale-y", "translation-x", "translation-y"];

/** Style classes: Alt-Tab and its like, and the menu of an app's icon, which lists the titles of its windows. */
const windowListClasses = ["switcher-popup", "app-menu"];

const ids = new WeakMap<object, number>();
let lastId = 0;

function idOf(object: object): number {
  if (!ids.has(object)) ids.set(object, ++lastId);
  return ids.get(object) ?? 0;
}

export function scene(): ShellScene {
  const { monitors, uiGroup } = Main.layoutManager;
  const layers = uiGroup.get_children();
  return {
    shellPid: new Gio.Credentials().get_unix_pid(),
    monitors: monitors.map(box),
    // The shell makes the list anew at each change.
    monitorsSerial: idOf(monitors),
    windows: global
      .get_window_actors()
      .flatMap((actor) => (actor.meta_window && !actor.is_destroyed() ? [describe(actor.meta_window, actor)] : []))
      .reverse(),
    chrome: layers
      .slice(layers.indexOf(global.window_group) + 1)
      .filter((layer) => layer !== global.top_window_group)
      .flatMap((layer) => reactiveParts(layer, "shell"))
      .reverse(),
    pointer: pointer(),
    overview: Main.overview.visible,
    showsWindows:
      Main.overview.visible ||
      !!Main.screenshotUI?.mapped ||
      !!Main.lookingGlass?.mapped ||
      layers.some((layer) => layer.mapped && windowListClasses.some((name) => hasClass(layer, name))),
    modal: Main.modalCount > 0,
    prompt: showsPrompt(Main.layoutManager.modalDialogGroup),
  };
}

function showsPrompt(actor: Clutter.Actor): boolean {
  if (!actor.mapped) return false;
  return hasClass(actor, "prompt-dialog") || actor.get_children().some(showsPrompt);
}

function hasClass(actor: Clutter.Actor, name: string): boolean {
  return actor.style_class?.split(" ").includes(name) ?? false;
}

export function pointer(): ShellScene["pointer"] {
  const [x, y] = global.get_pointer();
  return { x, y };
}

function describe(window: Meta.Window, actor: Meta.WindowActor): ShellWindow {
  const frame = window.get_frame_rect();
  const x11 = window.get_client_type() === Meta.WindowClientType.X11;
  const type = window.get_window_type();
  return {
    id: window.get_id(),
    type: Object.keys(Meta.WindowType).find((name) => Meta.WindowType[name] === type) ?? "NORMAL",
    title: window.get_title() ?? "",
    app: window.get_wm_class() ?? "",
    pid: window.get_pid(),
    busName: window.get_gtk_unique_bus_name(),
    frame: box(frame),
    buffer: box(window.get_buffer_rect()),
    client:
      x11 && window.decorated
        ? box(window.get_client_content_rect?.() ?? window.frame_rect_to_client_rect(frame))
        : null,
    x11,
    parent: window.get_transient_for()?.get_id() ?? null,
    attached: window.is_attached_dialog(),
    workspace: window.is_on_all_workspaces() ? null : (window.get_workspace()?.index() ?? null),
    focused: window.has_focus(),
    hidden: window.is_hidden(),
    fullscreen: window.is_fullscreen(),
    animating:
      !!Main.wm._workspaceAnimation?._switchData || animatedProperties.some((name) => actor.get_transition(name)),
    overChrome: actor.get_parent() === global.top_window_group,
  };
}

/** The outermost actors that take clicks, from the bottom. Their containers often span the screen and let clicks through. */
function reactiveParts(actor: Clutter.Actor, outerName: string): ShellScene["chrome"] {
  if (!actor.mapped) return [];
  const name = actor.name || actor.style_class?.split(" ")[0] || outerName;
  const [[x, y], [width, height]] = [actor.get_transformed_position(), actor.get_transformed_size()];
  // The quick settings lie in an actor of no size, and one that has not been laid out yet is at NaN.
  return actor.reactive && width > 0 && height > 0 && Number.isFinite(x + y)
    ? [{ id: idOf(actor), name, bounds: { x, y, width, height } }]
    : actor.get_children().flatMap((child) => reactiveParts(child, name));
}

function box({ x, y, width, height }: Box): Box {
  return { x, y, width, height };
}
