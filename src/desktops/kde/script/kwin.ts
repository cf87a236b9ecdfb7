// As much of KWin's scripting interface as the script uses. KWin's `window.h` and `workspace_wrapper.h` define it.

export interface KwinRect {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

export interface VirtualDesktop {
  readonly id: string;
  readonly name: string;
}

export interface Window extends Record<string, unknown> {
  readonly internalId: unknown;
  readonly captionNormal: string;
  readonly resourceClass: string;
  readonly pid: number;
  readonly clientGeometry: KwinRect;
  readonly bufferGeometry: KwinRect;
  readonly transientFor: Window | null;
  readonly modal: boolean;
  readonly active: boolean;
  readonly hidden: boolean;
  readonly deleted: boolean;
  /** From KWin 6.6. */
  readonly excludeFromCapture?: boolean;
  readonly output: unknown;
  readonly move: boolean;
  readonly resize: boolean;
  /** 1 is vertical, 2 is horizontal. */
  readonly maximizeMode: number;
  /** Empty for a window that is on all. */
  readonly activities: ArrayLike<string>;
  /** Empty for a window that is on all. */
  desktops: ArrayLike<VirtualDesktop>;
  frameGeometry: KwinRect;
  minimized: boolean;
  fullScreen: boolean;
  tile: unknown;
  setMaximize(vertically: boolean, horizontally: boolean): void;
  closeWindow(): void;
}

export interface Workspace {
  /** From the bottom. */
  readonly stackingOrder: ArrayLike<Window>;
  readonly screens: ArrayLike<{ name: string; geometry: KwinRect; devicePixelRatio: number }>;
  readonly desktops: ArrayLike<VirtualDesktop>;
  readonly currentActivity: string;
  readonly cursorPos: { x: number; y: number };
  currentDesktop: VirtualDesktop;
  activeWindow: Window | null;
  /** The windows that take input at a point, from the top. A count of -1 gives all. */
  windowAt(point: { x: number; y: number }, count: number): ArrayLike<Window>;
  isEffectActive(name: string): boolean;
  /** From KWin 6.7, where each monitor can show another desktop. */
  currentDesktopForScreen?(output: unknown): VirtualDesktop | null;
}

export const kwin = (): Workspace => workspace;
declare const workspace: Workspace;

export const desktopOn = (output: unknown): VirtualDesktop =>
  (workspace.currentDesktopForScreen && workspace.currentDesktopForScreen(output)) || workspace.currentDesktop;

/** Lists come as C++ sequences, and are read anew at each access. */
export const listOf = <T>(sequence: ArrayLike<T>): T[] => Array.prototype.slice.call(sequence) as T[];

/** The first 32 bits of its random UUID, as a number: short enough to be written in a target. */
export const idOf = (window: Window): string => String(parseInt(String(window.internalId).slice(1, 9), 16));
