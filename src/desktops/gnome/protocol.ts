/**
 * What the core and the GNOME Shell extension say to each other. It is built into both, so it imports nothing.
 *
 * Each message is a line of JSON, and a request is in ASCII. The extension greets, and then answers each request in turn.
 */

export const uuid = "truepoint@truepoint.invalid";

/** Goes up, together with `version` in the extension's metadata.json, whenever this file changes its meaning. */
export const protocolVersion = 4;

export const maxRequestBytes = 1024 * 1024;

/** Within the runtime directory. A nested shell has a display, and so a socket, of its own. */
export function socketName(waylandDisplay: string): string {
  return `truepoint/gnome-shell.${waylandDisplay.split("/").at(-1)}`;
}

export interface Greeting {
  protocol: number;
}

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface ShellWindow {
  id: number;
  /** The name of its `Meta.WindowType`. */
  type: string;
  title: string;
  app: string;
  /** Mutter's word. To GNOME 48 it is the shell's own for an app whose connection the shell made, such as Files. */
  pid: number;
  /** The unique name on the session bus that an app gives for its windows, as those of some toolkits do. */
  busName: string | null;
  frame: Box;
  buffer: Box;
  /** The app's own X window, where the shell draws the title bar. */
  client: Box | null;
  x11: boolean;
  parent: number | null;
  attached: boolean;
  /** Null when it is on all of them. */
  workspace: number | null;
  focused: boolean;
  hidden: boolean;
  fullscreen: boolean;
  animating: boolean;
  /** It is drawn above the shell's own interface, as menus are. */
  overChrome: boolean;
}

export interface ShellScene {
  shellPid: number;
  monitors: Box[];
  /** Changes whenever the monitors do. */
  monitorsSerial: number;
  /** From the top. */
  windows: ShellWindow[];
  /** The parts of the shell's own interface that take clicks, from the top. */
  chrome: { id: number; name: string; bounds: Box }[];
  pointer: { x: number; y: number };
  /** True also while it opens or closes. */
  overview: boolean;
  /** The overview, a switcher or another part of the shell shows windows' pictures or titles. */
  showsWindows: boolean;
  /** One of the shell's own menus or dialogs has all input. */
  modal: boolean;
  /** That dialog asks for a password: polkit's, the keyring's or a network's. */
  prompt: boolean;
}

export const windowModes = ["normal", "minimized", "maximized", "fullscreen"] as const;

export interface Methods {
  scene: { takes: []; gives: ShellScene };
  pointer: { takes: []; gives: ShellScene["pointer"] };
  devices: { takes: []; gives: string[] };
  /** The PNG follows the reply's line. */
  capture: { takes: [x: number, y: number, width: number, height: number]; gives: null };
  /** Has the shell ask a window for frames, though nothing of it shows, for as long as the connection lasts. */
  wakeWindow: { takes: [window: number]; gives: null };
  /** A window's frame, without what covers it. The PNG follows the reply's line. */
  captureWindow: { takes: [window: number]; gives: null };
  /** Also leaves the overview. False if there is no such window. */
  focus: { takes: [window: number]; gives: boolean };
  /** A mode is its index in `windowModes`. */
  mode: { takes: [window: number]; gives: number };
  setMode: { takes: [window: number, mode: number]; gives: null };
  place: { takes: [window: number, x: number, y: number, width: number, height: number]; gives: null };
  close: { takes: [window: number]; gives: null };
  /** Workspaces count from 0. */
  workspaces: { takes: []; gives: { count: number; active: number } };
  showWorkspace: { takes: [workspace: number]; gives: null };
  sendTo: { takes: [window: number, workspace: number]; gives: null };
  /** Makes this connection's virtual pointer and keyboard, which last as long as it does. */
  plug: { takes: []; gives: null };
  move: { takes: [x: number, y: number]; gives: null };
  /** X's numbering. */
  button: { takes: [button: number, down: number]; gives: null };
  /** One notch, in Clutter's numbering. */
  wheel: { takes: [direction: number]; gives: null };
  /** evdev's codes, negative for a release. */
  keys: { takes: [codes: number[]]; gives: null };
  /** A motion of no length, which resets the idle timer. Installed extensions know it by this name. */
  stir: { takes: []; gives: null };
  /** A turn of the wheel of no length. */
  primeWheel: { takes: []; gives: null };
  keyboard: { takes: []; gives: { group: number; capsLock: boolean; numLock: boolean; composing: boolean } };
  mouse: { takes: []; gives: { leftHanded: boolean; naturalScroll: boolean } };
  clipboardTypes: { takes: [selection: string]; gives: string[] };
  /** The variables by which a client reaches XWayland, through which the clipboard is held. Null where there is none. */
  xwayland: { takes: []; gives: { DISPLAY: string; XAUTHORITY: string } | null };
  /** The agent cursor, by its top left. It lasts no longer than the connection. */
  showRing: { takes: [x: number, y: number, size: number, thickness: number, colour: number]; gives: null };
  hideRing: { takes: []; gives: null };
  /** Puts a button in the panel for as long as the connection lasts. A press is told by one more reply. */
  stopButton: { takes: []; gives: null };
}

export type Method = keyof Methods;

/** No argument is a path or code. */
export interface Request {
  protocol: number;
  method: Method;
  args: (number | string | number[])[];
}

export type Reply = { result: unknown; bytes: number } | { error: string };
