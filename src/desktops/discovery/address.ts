import type { DesktopKind } from "../desktop.js";

export interface DesktopAddress {
  readonly kind: DesktopKind;
  /** Short, safe in a file name, and the same whichever variables led here. */
  readonly id: string;
  /** The compositor's or the X server's; null where it is hidden. */
  readonly pid: number | null;
  /** What a process needs to reach this desktop and its buses. */
  readonly env: Record<string, string>;
}

/** A live display server. */
export interface Candidate {
  /** Null for a Wayland compositor that has no backend. */
  readonly kind: DesktopKind | null;
  /** What to call it in a message. */
  readonly label: string;
  readonly id: string;
  readonly pid: number | null;
  /** When its socket was made. */
  readonly since: number;
  /** The variables that name it. The first is enough to choose it. */
  readonly env: Record<string, string>;
}
