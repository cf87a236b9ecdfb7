import { TruepointError } from "../../contract/errors.js";
import { secretMark, type SelectionAccess, unreadable } from "./access.js";

export interface ClipboardText {
  /** Null if the content is no text, or there is none. */
  readonly text: string | null;
  readonly types: string[];
}

/** The best first. X's `STRING` is Latin-1 by ICCCM. */
const encodings = [
  ["text/plain;charset=utf-8", "utf8"],
  ["utf8_string", "utf8"],
  ["text/plain", "utf8"],
  ["string", "latin1"],
] as const;
const maxAttempts = 3;

/** The selection's text. Of an entry that a password manager has marked, nothing is asked for but the list of types. */
export async function readText(access: SelectionAccess): Promise<ClipboardText> {
  for (let attempt = 0; attempt < maxAttempts; attempt++) {
    const types = requireNoSecret(await access.types());
    const [best] = encodings.flatMap(([name, encoding]) =>
      types.filter((type) => type.toLowerCase() === name).map((type) => ({ type, encoding })),
    );
    if (!best) return { text: null, types };
    const format = await access.read(best.type);
    if (format === "changed") continue;
    if (format === null) throw unreadable("the app that holds it does not give its text");
    // On X11 the content can change without its owner, as when a compositor passes on what a Wayland app has copied.
    requireNoSecret(await access.types());
    return { text: format.data.toString(best.encoding), types };
  }
  throw unreadable("it keeps changing");
}

export function requireNoSecret(types: string[]): string[] {
  if (!types.includes(secretMark)) return types;
  throw new TruepointError("permission_denied", "The clipboard holds a password, which is never read.", {
    fix: "Copy something else first, or ask the person.",
  });
}
