import { messageOf, TruepointError } from "../contract/errors.js";
import type { Warning } from "../contract/results.js";
import type { Clipboard, Selection } from "../desktops/clipboard.js";

/** In the order in which one format is chosen to stand for all. Copied files are text too, but more than that. */
const preferred = [
  /^x-special\/gnome-copied-files$/,
  /^text\/plain;charset=utf-8$/i,
  /^UTF8_STRING$/,
  /^text\/plain/,
  /^STRING$/,
  /^image\/png$/,
  /\//,
];
const isPlainText = (type: string): boolean => /^text\/plain|^(UTF8_)?STRING$/.test(type);
const secretMark = "x-kde-passwordManagerHint";

export interface Keeping {
  /** The one format in which the clipboard's content is put back. */
  readonly kept: string | null;
  readonly warnings: Warning[];
}

export function keeping(types: readonly string[]): Keeping {
  if (types.includes(secretMark)) {
    throw new TruepointError("text_not_supported", "This text has to be pasted, and the clipboard holds a password.", {
      fix: "Putting it back would show it to clipboard histories. Wait until it has been cleared, or copy something else.",
    });
  }
  const kept = preferred.flatMap((pattern) => types.find((type) => pattern.test(type)) ?? [])[0] ?? null;
  const lost = types.filter(
    (type) => type.includes("/") && type !== kept && !(isPlainText(type) && isPlainText(kept ?? "")),
  );
  const message = `The clipboard's content was put back only as ${kept}.`;
  return { kept, warnings: lost.length > 0 ? [{ kind: "clipboard_simplified", message }] : [] };
}

/** Runs `paste` while the clipboard holds `text`, and puts back what it held. */
export async function withClipboard(
  clipboard: Clipboard,
  selection: Selection,
  text: string,
  paste: () => Promise<void>,
): Promise<Warning[]> {
  const { kept, warnings } = keeping(await clipboard.types(selection));
  const giveBack = await clipboard.lend(selection, text, kept);
  try {
    await paste();
  } finally {
    await giveBack().catch((error: unknown) => {
      warnings.push({
        kind: "clipboard_lost",
        message: `The clipboard's content was not put back: ${messageOf(error)}`,
      });
    });
  }
  return warnings;
}
