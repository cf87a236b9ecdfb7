import { TruepointError } from "../../contract/errors.js";

export type Selection = "clipboard" | "primary";

/** One selection of one display. */
export interface SelectionAddress {
  readonly protocol: "wayland" | "x11";
  readonly env: Record<string, string>;
  readonly selection: Selection;
}

/** A selection's content in one of the forms in which it is offered. */
export interface Format {
  /** A MIME type, or the name of an X target such as `UTF8_STRING`. */
  readonly type: string;
  readonly data: Buffer;
  /** On X11 the data has a type of its own, as an atom, and is made of units of 8, 16 or 32 bits. */
  readonly property?: { readonly type: number; readonly bits: number };
}

/** A connection on which a selection is read and owned. A failure is never passed off as an empty selection. */
export interface SelectionAccess {
  types(): Promise<string[]>;
  /** Null if the owner declines to give this type. `changed` if the selection has had a new owner since `types`. */
  read(type: string): Promise<Format | null | "changed">;
  /** Takes the selection. With no formats, it leaves it empty. */
  offer(formats: readonly Format[]): Promise<void>;
  /** Whether the last offer still stands. */
  owns(): Promise<boolean>;
  /** When an app last asked for the content, as `performance.now()`. */
  readonly lastRequestAt: number;
  /** Resolves once the last offer no longer stands and its transfers have ended, or the desktop has gone. */
  released(): Promise<void>;
  close(): void;
}

/** Password managers offer this type, with the content `secret`, and clipboard histories then keep nothing. */
export const secretMark = "x-kde-passwordManagerHint";
/** How long the other side of a transfer may stay silent. */
export const transferTimeoutMs = 5000;
export const maxBytes = 256 * 1024 * 1024;

/** X targets that are requests to the owner, or ids of its resources, and not content. Bridges pass some on to Wayland. */
const notContent =
  /^(TARGETS|MULTIPLE|TIMESTAMP|SAVE_TARGETS|DELETE|INSERT_(SELECTION|PROPERTY)|PIXMAP|BITMAP|DRAWABLE|COLORMAP)$/;

export function contentTypes(types: readonly string[]): string[] {
  return [...new Set(types)].filter((type) => !notContent.test(type));
}

export function unreadable(why: string, kind: "platform" | "timeout" = "platform"): TruepointError {
  return new TruepointError(kind, `The clipboard's content cannot be read: ${why}.`, {
    fix: "The clipboard was left alone. Wait for the app that it was copied from, or copy something else.",
  });
}

export const ownerIsSilent = (): TruepointError => unreadable("the app that holds it does not answer", "timeout");
export const tooLarge = (): TruepointError => unreadable(`it is larger than ${maxBytes / 2 ** 20} MiB`);
