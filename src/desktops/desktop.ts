import type { TruepointError } from "../contract/errors.js";
import type { Point, Rect, Size } from "../geometry/spaces.js";
import type { InputChannel } from "../input/channel.js";
import type { Clipboard } from "./clipboard/clipboard.js";

export interface Monitor {
  readonly name: string;
  /** After rotation and scaling. */
  readonly bounds: Rect<"layout">;
  /** Device pixels for each layout unit. */
  readonly scale: number;
  /** Wayland's numbering: 0 to 3 are quarter turns, and 4 to 7 the same, flipped. */
  readonly transform: number;
}

/** Something on the screen that takes clicks. */
export interface Surface {
  /** Stable while the surface lives. */
  readonly id: string;
  /** A `popup` is a menu, drop-down or tooltip. A `panel` is a bar, launcher, notification or the shell's own interface. */
  readonly kind: "window" | "popup" | "panel";
  readonly title: string;
  /** The app id or window class; a panel's namespace. */
  readonly app: string;
  readonly pid: number | null;
  /** What a person would call the window: with the compositor's border and title bar, without any shadow. */
  readonly bounds: Rect<"layout">;
  /** The part that the app draws, without its shadow. */
  readonly content: Rect<"layout">;
  /** All that the app draws, with its shadow; null where the desktop does not say. */
  readonly buffer: Rect<"layout"> | null;
  /** The size of the content that it asked for as it opened, where the desktop says. */
  readonly firstSize?: Size;
  readonly protocol: "wayland" | "x11";
  /** The window that this dialog or popup belongs to, where the desktop says. */
  readonly parent: string | null;
  /** Whether it blocks its parent; null where the desktop does not say. */
  readonly modal: boolean | null;
  readonly workspace: string | null;
  readonly focused: boolean;
  /** False when minimised, on another workspace, a hidden tab or behind a full-screen window. A covered one is visible. */
  readonly visible: boolean;
  /** It is being animated, so it may be drawn somewhere else. */
  readonly moving: boolean;
  /** A layer whose input region is not known: a click in its bounds may reach it, or whatever lies below. */
  readonly mayPassInput?: boolean;
  /** A rule gives it all clicks or none, so its place in the list does not say what it is drawn over. */
  readonly outOfOrder?: boolean;
  /** The person has told the desktop to keep it out of screen captures. */
  readonly secret?: boolean;
  /** It is on top only in this scene, which is that of its own picture. */
  readonly lifted?: { readonly wasVisible: boolean };
  /** It shows other windows' pictures, as a task bar's preview does. */
  readonly showsWindows?: boolean;
  /** It has X11's window type for a splash screen. */
  readonly splash?: boolean;
  /** In a scene that is `placeless`, the id of its accessible frame. Null if it cannot be told from a twin. */
  readonly frame?: string | null;
}

/** One fresh answer from the compositor. */
export interface Scene {
  readonly monitors: readonly Monitor[];
  /** From top to bottom, as the pointer meets them. Surfaces that let clicks through are left out. */
  readonly surfaces: readonly Surface[];
  readonly pointer: Point<"layout"> | null;
  /** What takes all input in the windows' stead, such as GNOME's overview or a launcher; null when nothing does. */
  readonly grab: string | null;
  /** The desktop's own interface shows other windows' pictures or titles, as an overview or a window switcher does. */
  readonly showsWindows?: boolean;
  /** The grab is a screensaver that is no lock: a key ends it, and the pointer does not. */
  readonly screensaver?: boolean;
  /** Why no window's place is known. Every rectangle is then made up, and so is the order of the windows. */
  readonly placeless?: TruepointError;
  /** Although it is `placeless`, its monitors are real and it lists every window, so pictures and raw input work. */
  readonly hasScreen?: true;
}

/** Rows from the top, without padding: RGB or RGBA. */
export interface Pixels extends Size {
  readonly data: Buffer;
  /** Lets a later capture overwrite `data`. */
  recycle?(): void;
  readonly channels: 3 | 4;
}

/** A picture of exactly the region that was asked for, at whatever density the desktop gave. */
export type Capture = Pixels | { readonly png: Buffer };

/** A picture of one window alone. */
export interface WindowCapture {
  readonly capture: Capture;
  /** What it shows, by where the scene has the window: its `bounds`, its `content` or its `buffer`. */
  readonly shows: Rect<"layout">;
  /** Its app has not drawn all of it, and the rest is black. */
  readonly isPartial?: boolean;
}

/** One compositor. Every method has a deadline, fails with a `TruepointError`, and reconnects when it has to. */
export interface Desktop {
  /** Its backend's. */
  readonly kind: string;
  /** The kinds of surface that its scenes never list. */
  readonly blindTo: readonly Exclude<Surface["kind"], "window">[];
  /** Whether it shows the top left of a window that is larger than its tile, and cuts off the rest. */
  readonly cropsOversizedWindows: boolean;
  /** The variables by which an app finds it. */
  readonly env: Record<string, string>;
  readonly windows: WindowManager;
  /** Resolves when the compositor has gone. */
  readonly ended: Promise<void>;
  version(): Promise<string | null>;
  locked(): Promise<boolean>;
  scene(): Promise<Scene>;
  /** `region` is in whole layout units, within the monitors' bounding box. What lies between monitors is black. */
  capture(region: Rect<"layout">, scene: Scene): Promise<Capture>;
  /**
   * The pixels that a window last drew, though it is covered or on another workspace, with nothing of any other window.
   * It changes neither the focus nor the stacking. Fails with `unsupported` where this version of the compositor, or the
   * window's state, gives none.
   */
  readonly captureWindow?: (window: Surface, scene: Scene) => Promise<WindowCapture>;
  /**
   * Focuses and raises a window as a click at `point` would, and resolves once that has taken effect. The pointer stays
   * where it is, except where focus follows it: there it ends at `point`.
   */
  focus(window: Surface, point: Point<"layout">, scene: Scene): Promise<void>;
  /**
   * uinput where this desktop is the active one on a real seat and the device can be opened, and otherwise the desktop's
   * own channel. It is kept open between calls. Fails with `input_unavailable`. Keys go by the own channel also where
   * the desktop does not tell which layout it gives a uinput keyboard. `signal` ends a wait for the desktop to take
   * clicks again.
   */
  input(use?: InputUse, signal?: AbortSignal): Promise<Input>;
  /** Whether an input method would turn keys into other text. */
  composing(): Promise<boolean>;
  readonly clipboard: Clipboard;
  /** Starts the desktop's idle timer anew, as input would. */
  resetIdleTimer(): Promise<void>;
  /** Null where nothing can be drawn. */
  readonly ring: Ring | null;
  /** Shows a button in the desktop's panel, and resolves when it is pressed. Fails once it has gone, as at `signal`. */
  readonly stopButton?: (signal: AbortSignal) => Promise<void>;
  close(): Promise<void>;
}

export type InputUse = "pointer" | "keys";

export interface Input {
  readonly channel: InputChannel;
  /** Why the channel is not uinput, and what would change that; null when it is. */
  readonly withoutUinput: { readonly reason: string; readonly fix: string | null } | null;
}

export type WindowMode = "normal" | "minimized" | "maximized" | "fullscreen";

export interface Workspace {
  readonly name: string;
  /** It is shown on some monitor. */
  readonly active: boolean;
}

/** Asks a compositor to arrange its windows. A request resolves once it is sent, which may be before it has its effect. */
export interface WindowManager {
  /** The modes that it has, besides `normal`. */
  readonly modes: readonly WindowMode[];
  modeOf(window: Surface): Promise<WindowMode>;
  setMode(window: Surface, mode: WindowMode): Promise<void>;
  /** `bounds` is in whole units, and is to become the surface's. A tiled window starts to float. */
  place(window: Surface, bounds: Rect<"layout">): Promise<void>;
  /** As its close button would. */
  close(window: Surface): Promise<void>;
  workspaces(): Promise<Workspace[]>;
  showWorkspace(name: string): Promise<void>;
  /** The view stays where it is. */
  sendTo(window: Surface, workspace: string): Promise<void>;
}

/** A mark above all windows that takes no input, and is in no scene. Its methods are called one at a time. */
export interface Ring {
  show(point: Point<"layout">, scene: Scene): Promise<void>;
  /** Resolves once a capture would no longer have it. */
  hide(): Promise<void>;
  /** Gives back whatever it holds. It can be shown again. */
  close(): Promise<void>;
}
