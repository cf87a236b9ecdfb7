import { messageOf, TruepointError } from "../../contract/errors.js";
import type { Warning } from "../../contract/results/common.js";
import { secretMark, type Selection } from "../../desktops/clipboard/access.js";
import type { Clipboard } from "../../desktops/clipboard/clipboard.js";

/** Fails if the clipboard is out of reach, its owner does not list its content, or it holds a password. */
export async function requirePastable(clipboard: Clipboard, selection: Selection): Promise<void> {
  if (!(await clipboard.types(selection).catch(explained)).includes(secretMark)) return;
  throw new TruepointError("text_not_supported", "This text has to be pasted, and the clipboard holds a password.", {
    fix: "A copy that is put back could outlast the password manager's time limit. Wait until it has been cleared, or copy something else.",
  });
}

/** Whoever asked for typing does not expect to hear of the clipboard. */
function explained(error: unknown): never {
  if (!(error instanceof TruepointError)) throw error;
  throw new TruepointError(error.kind, `This text has to be pasted. ${error.message}`, error);
}

/** Runs `paste` while the clipboard holds `text`, and puts back what it held. */
export async function withClipboard(
  clipboard: Clipboard,
  selection: Selection,
  text: string,
  paste: () => Promise<void>,
): Promise<Warning[]> {
  await requirePastable(clipboard, selection);
  const giveBack = await clipboard.lend(selection, text).catch(explained);
  const warnings: Warning[] = [];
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
