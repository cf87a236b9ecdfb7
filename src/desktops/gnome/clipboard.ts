import { pollUntil } from "../../base/time.js";
import { TruepointError } from "../../contract/errors.js";
import { type Clipboard, type Selection, x11Clipboard } from "../clipboard/clipboard.js";
import { contentTypes, secretMark, transferTimeoutMs } from "../clipboard/access.js";
import { requireNoSecret } from "../clipboard/read-text.js";
import type { ExtensionConnection } from "./connection.js";

/**
 * Mutter gives the clipboard to no Wayland client without the focus, and an extension can offer only one format: GJS
 * cannot implement `Meta.SelectionSource`. But Mutter mirrors XWayland's selections both ways, so an X client holds it.
 */
export function shellClipboard(connection: () => Promise<ExtensionConnection>): Clipboard {
  async function mirror(): Promise<Clipboard> {
    const env = await (await connection()).call("xwayland");
    if (env) return x11Clipboard(env);
    throw new TruepointError("input_unavailable", "On GNOME, using the clipboard takes XWayland.", {
      fix: "Install XWayland, start GNOME Shell without --no-x11, and log in again.",
    });
  }
  const shellTypes = async (selection: Selection): Promise<string[]> =>
    contentTypes(await (await connection()).call("clipboardTypes", selection));

  async function untilMirrored(condition: () => Promise<boolean>): Promise<void> {
    if (await pollUntil(condition, transferTimeoutMs)) return;
    throw new TruepointError("timeout", "GNOME's clipboard and XWayland's do not agree.", {
      fix: "Stop any clipboard manager that rewrites what is copied, then try again.",
    });
  }

  /** An XWayland that this has just started may not have been told yet what the clipboard holds. */
  async function filledMirror(selection: Selection): Promise<Clipboard> {
    const x11 = await mirror();
    await untilMirrored(async () => (await x11.types(selection)).length > 0 || !(await shellTypes(selection)).length);
    return x11;
  }

  return {
    async read() {
      requireNoSecret(await shellTypes("clipboard"));
      return (await filledMirror("clipboard")).read();
    },
    async copy(text) {
      const x11 = await filledMirror("clipboard");
      await x11.copy(text);
      const sorted = (types: string[]): string =>
        types
          .filter((type) => type.includes("/"))
          .sort()
          .join();
      await untilMirrored(async () => sorted(await shellTypes("clipboard")) === sorted(await x11.types("clipboard")));
    },
    async types(selection) {
      await mirror();
      return shellTypes(selection);
    },
    async lend(selection, text) {
      const x11 = await filledMirror(selection);
      const marked = async (): Promise<boolean> => (await shellTypes(selection)).includes(secretMark);
      const giveBack = await x11.lend(selection, text);
      await untilMirrored(marked).catch(async (error: unknown) => {
        await giveBack();
        throw error;
      });
      return async () => {
        await giveBack();
        // The content is back even if the shell cannot confirm it, as when the screen has locked.
        await untilMirrored(async () => !(await marked())).catch(() => {});
      };
    },
  };
}
