import { encloses, intersect } from "../../geometry/rect.js";
import type { Point } from "../../geometry/spaces.js";
import { asksForPassword, passwordPromptOf } from "../apps/launchers.js";
import { ringLook } from "../cursor/ring.js";
import type { Scene, Surface } from "../desktop.js";
import type { KwinScene, KwinWindow } from "./protocol.js";

/** Effects that take all input, and show windows elsewhere than they are. */
const overviews: Record<string, string | undefined> = {
  overview: "KWin's overview",
  windowview: "KWin's overview",
  cube: "KWin's desktop cube",
  tileseditor: "KWin's tile editor",
};
/** KWin says that an effect runs, but not on which window. */
const windowAnimations = [
  ...["scale", "glide", "sheet", "squash", "magiclamp", "maximize", "fullscreen"],
  ...["slide", "slideback", "wobblywindows", "windowaperture", "eyeonscreen"],
];
const panelAnimations = ["slidingpopups", "slidingnotifications"];
export const effectsOfInterest = [...Object.keys(overviews), ...windowAnimations, ...panelAnimations];

/** KWin's types for the parts of a shell, and the words by which `--shell` knows them. */
const panelRoles: Record<string, string | undefined> = {
  desktopWindow: "desktop",
  dock: "panel",
  notification: "notification",
  criticalNotification: "notification",
  onScreenDisplay: "osd",
  appletPopup: "menu",
};
/** These never take input. */
const ghostTypes = ["dndIcon", "outline"];
/** Where no type tells them apart, a tooltip is one line high, and a menu or a window switcher is higher. */
const maxTooltipHeight = 48;

/** What the script cannot tell. */
export interface Surroundings {
  /** "Peek at desktop" hides the windows without any mark on them. */
  readonly showingDesktop: boolean;
  /** By the monitor's name. */
  readonly transforms: ReadonlyMap<string, number>;
  /** Where truepoint last sent the pointer. */
  readonly sentTo: Point<"layout"> | null;
}

const isAny = ({ types }: KwinWindow, wanted: readonly string[]): boolean =>
  types.some((type) => wanted.includes(type));
const isKwins = ({ shell }: KwinWindow): boolean => shell === "InternalWindow";
const isMenu = (window: KwinWindow): boolean =>
  isAny(window, ["popupWindow"]) && !isAny(window, ["tooltip"]) && window.frame.height > maxTooltipHeight;
const roleOf = ({ types }: KwinWindow): string | undefined => types.map((type) => panelRoles[type]).find(Boolean);

export function sceneOfKwin(kwin: KwinScene, { showingDesktop, transforms, sentTo }: Surroundings): Scene {
  const windows = kwin.windows.filter(isSurface);
  const overview = kwin.effects.map((effect) => overviews[effect]).find(Boolean) ?? null;
  const isShown = (window: KwinWindow): boolean => !window.away && !(showingDesktop && window.input === "none");
  const surfaces = windows.map((window, level): Surface => {
    const surface = surfaceOf(window);
    const behindFullscreen = windows
      .slice(0, level)
      .some((other) => other.fullscreen && other.input === "all" && encloses<"layout">(other.frame, window.frame));
    const animations = surface.kind === "panel" ? panelAnimations : windowAnimations;
    const visible = isShown(window) && !behindFullscreen;
    return {
      ...surface,
      visible,
      moving: window.dragged || overview !== null || kwin.effects.some((effect) => animations.includes(effect)),
      ...(visible && surface.kind === "panel" && window.input !== "all" && { mayPassInput: true }),
    };
  });
  const menus = windows.filter((window) => isShown(window) && isMenu(window));
  const ownMenu = menus.some(isKwins);
  // The window that had the keyboard stays the active one while a panel's menu is open.
  const panelMenu = menus.find(({ parent }) => surfaces.some(({ id, kind }) => id === parent && kind === "panel"));
  const menu = ownMenu ? "a menu or window switcher of KWin" : panelMenu && `a menu of ${panelMenu.app}`;
  return {
    monitors: kwin.outputs.map((output) => ({ ...output, transform: transforms.get(output.name) ?? 0 })),
    surfaces: surfaces.toSorted((a, b) => Number(b.visible) - Number(a.visible)),
    pointer: sentTo && roundsTo(sentTo, kwin.pointer) ? sentTo : kwin.pointer,
    grab: overview ?? menu ?? promptIn(surfaces),
    showsWindows: overview !== null || ownMenu,
  };
}

/** KWin rounds the pointer's place, which turns a pixel's centre into the next pixel. */
function roundsTo(exact: Point<"layout">, rounded: Point<"layout">): boolean {
  return Math.abs(exact.x - rounded.x) <= 0.5 && Math.abs(exact.y - rounded.y) <= 0.5;
}

/** A large one that took input at none of the points that were tried may still take it elsewhere. */
function isSurface(window: KwinWindow): boolean {
  const { width, height } = window.frame;
  if (width <= 0 || height <= 0 || isAny(window, ghostTypes)) return false;
  if (window.input !== "none") return true;
  const isMark = Math.max(width, height) <= ringLook.size + 1;
  return !(isMark || isKwins(window) || isAny(window, ["popupWindow", "tooltip", "onScreenDisplay"]));
}

function surfaceOf(window: KwinWindow): Omit<Surface, "visible" | "moving"> {
  const kind = kindOf(window);
  const x11 = window.shell === "X11Window";
  return {
    id: window.id,
    kind,
    title: window.title,
    app: [isKwins(window) ? "kwin" : window.app, roleOf(window)].filter(Boolean).join("-"),
    pid: window.pid > 0 && !isKwins(window) ? window.pid : null,
    bounds: window.frame,
    // The client area of an X11 window that draws its own shadow has that shadow in it.
    content: (x11 && intersect<"layout">(window.client, window.frame)) || window.client,
    buffer: window.buffer,
    protocol: x11 ? "x11" : "wayland",
    parent: window.parent,
    // A Wayland app need not tell the compositor that its dialog is modal.
    modal: window.modal || (window.parent !== null && !x11 && kind === "window" ? null : false),
    workspace: kind === "panel" ? null : window.workspace,
    focused: window.active,
    // The task manager's tooltips have pictures of windows.
    ...(isAny(window, ["tooltip"]) && window.app.endsWith("plasmashell") && { showsWindows: true }),
    ...(window.secret && { secret: true }),
    ...(isAny(window, ["splash"]) && { splash: true }),
  };
}

function kindOf(window: KwinWindow): Surface["kind"] {
  const isOrdinary = /^(Xdg|X11)/.test(window.shell);
  if (!isOrdinary || roleOf(window)) return "panel";
  return isAny(window, ["popupWindow", "tooltip"]) ? "popup" : "window";
}

/** A launcher in its password mode is a panel that has the focus. */
function promptIn(surfaces: readonly Surface[]): string | null {
  const focused = surfaces.find((surface) => surface.focused);
  return focused?.kind === "panel" && focused.pid !== null && asksForPassword(focused.pid)
    ? passwordPromptOf(focused.app)
    : null;
}
