import type { Clipboard } from "../clipboard.js";
import type { Link } from "./link.js";

/** Mutter gives the clipboard to no program without a window, so the extension holds it. What was there never leaves the shell. */
export function shellClipboard(link: () => Promise<Link>): Clipboard {
  return {
    types: async (selection) => (await link()).call("clipboardTypes", selection),
    async lend(selection, text, kept) {
      const lender = await link();
      await lender.call("lendClipboard", selection, text, kept ?? "");
      return async () => {
        // A connection that has ended has given it back already.
        if (!lender.closed) await lender.call("returnClipboard");
      };
    },
  };
}
