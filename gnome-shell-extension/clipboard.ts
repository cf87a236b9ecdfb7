import GLib from "gi://GLib";
import St from "gi://St";

/** A frozen owner never sends its content. */
const readMs = 2000;

function typeOf(selection: string): number {
  return selection === "primary" ? St.ClipboardType.PRIMARY : St.ClipboardType.CLIPBOARD;
}

export function clipboardTypes(selection: string): string[] {
  return St.Clipboard.get_default().get_mimetypes(typeOf(selection));
}

/** One connection's loan of the clipboard. */
export class ClipboardLoan {
  #restore: (() => void) | null = null;

  /** `kept` is the format in which the earlier content comes back; without one, the clipboard is left empty. */
  async lend(selection: string, text: string, kept: string): Promise<void> {
    this.end();
    const [clipboard, type] = [St.Clipboard.get_default(), typeOf(selection)];
    const earlier = await new Promise<Uint8Array | null>((resolve) => {
      if (kept === "") return resolve(null);
      GLib.timeout_add(GLib.PRIORITY_DEFAULT, readMs, () => (resolve(null), false));
      // The bytes are freed when the callback returns.
      clipboard.get_content(type, kept, (_, bytes: GLib.Bytes | null) => resolve(bytes?.toArray().slice() ?? null));
    });
    if (kept !== "" && !earlier) throw new Error("The clipboard's content cannot be read");
    this.#restore = () => (earlier ? clipboard.set_content(type, kept, earlier) : clipboard.set_text(type, ""));
    clipboard.set_text(type, text);
  }

  end(): void {
    this.#restore?.();
    this.#restore = null;
  }
}
