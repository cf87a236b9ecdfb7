import type { Toolkit } from "./application.js";
import type { Coordinates } from "./node.js";

/** What cannot be derived from measurements. docs/quirks.md names the test of each entry. */
export interface Quirks {
  /** The versions on which these were seen. */
  readonly seenOn: string;
  /** Which of its extents have one origin throughout a window. Qt's WINDOW starts anew in each dock. */
  readonly coordinates: Coordinates;
  /** How long after `DoAction` the handler runs. A second action within that time is lost. */
  readonly actionDelayMs: number;
  /** Whether a later sibling is known to be drawn over an earlier one, and to take its clicks. */
  readonly laterOnTop: boolean;
  /** Whether a click outside a control's rounded corner misses it. */
  readonly roundCorners: boolean;
  /** Whether every node hides what its children draw outside it. Qt's scroll areas have no role to know them by. */
  readonly parentsClip: boolean;
  /** Whether, on Wayland, a popup's extents say where it asked the compositor to put it. */
  readonly tellsPopupPlace: boolean;
  /** Whether it draws a title bar of its own on Wayland, and leaves that out of its frame. */
  readonly ownDecoration: boolean;
  /** Whether, on Wayland, a press that it reads together with its release starts a move or resize that never ends. */
  readonly needsPressAlone: boolean;
  /** Whether it shows web documents, which have a space and a hit test of their own. */
  readonly browser: boolean;
  /** Whether reads go to a socket of its own, which is quicker than the bus. */
  readonly ownSocket: boolean;
  /** Whether a handler that runs a dialog blocks the connection that its call came by. */
  readonly handlersBlock: boolean;
  /** How to make it show its controls, when its tree is empty. */
  readonly switchedOnBy: string | null;
}

const plain = {
  coordinates: "window",
  actionDelayMs: 0,
  laterOnTop: false,
  roundCorners: false,
  parentsClip: false,
  tellsPopupPlace: true,
  ownDecoration: false,
  needsPressAlone: false,
  browser: false,
  ownSocket: false,
  handlersBlock: false,
  switchedOnBy: null,
} as const;

export const quirks: Record<Toolkit, Quirks> = {
  gtk3: { ...plain, seenOn: "GTK 3.24", tellsPopupPlace: false, ownSocket: true, handlersBlock: true },
  gtk4: {
    ...plain,
    seenOn: "GTK 4.18",
    actionDelayMs: 250,
    laterOnTop: true,
    roundCorners: true,
    tellsPopupPlace: false,
  },
  qt: {
    ...plain,
    seenOn: "Qt 6.8",
    coordinates: "screen",
    actionDelayMs: 100,
    laterOnTop: true,
    parentsClip: true,
    ownDecoration: true,
    needsPressAlone: true,
  },
  chromium: {
    ...plain,
    seenOn: "Chromium 156",
    roundCorners: true,
    browser: true,
    ownSocket: true,
    switchedOnBy: "Restart it with --force-renderer-accessibility.",
  },
  firefox: {
    ...plain,
    seenOn: "Firefox 153",
    roundCorners: true,
    browser: true,
    switchedOnBy: "Restart it with GNOME_ACCESSIBILITY=1 in its environment.",
  },
  other: { ...plain, seenOn: "", actionDelayMs: 250 },
};
