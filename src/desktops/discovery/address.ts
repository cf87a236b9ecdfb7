import type { TruepointError } from "../../contract/errors.js";

export type Variables = Record<string, string>;

export interface DesktopAddress {
  /** Its backend's. */
  readonly kind: string;
  /** Short, safe in a file name, and the same whichever variables led here. */
  readonly id: string;
  /** The compositor's or the X server's; null where it is hidden. */
  readonly pid: number | null;
  /** What a process needs to reach this desktop and its buses. */
  readonly env: Variables;
  /** Set for a desktop of the agent's own. */
  readonly name?: string;
}

/** A live display server. Its `env` holds only the variables that name it, and the first is enough to choose it. */
export interface Candidate extends DesktopAddress {
  /** What to call it in a message. */
  readonly label: string;
  /** When its socket was made. */
  readonly since: number;
  /** Why it cannot be used, if it is chosen. */
  readonly refusal?: TruepointError;
}
