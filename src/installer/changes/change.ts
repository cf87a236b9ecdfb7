import type { Entry, UndoRecord } from "../record.js";

export type ChangeStatus =
  | { readonly state: "done" }
  /** It is the person's, or out of reach. `why` is a sentence that says what they can do. */
  | { readonly state: "left"; readonly why: string }
  | {
      readonly state: "due";
      readonly what: string;
      readonly undo: Entry;
      /** Has to exist before `make`. */
      readonly folder?: string;
      make(): void | Promise<void>;
    };

/** Compares one thing on the machine with how setup wants it, and changes nothing. */
export type Change = (record: UndoRecord) => ChangeStatus | Promise<ChangeStatus>;

export const done: ChangeStatus = { state: "done" };

export function left(why: string): ChangeStatus {
  return { state: "left", why };
}

/** What an undo kept of the person's, as a sentence; null when all is as before. */
export type KeptNote = string | null;
