import { chmodSync, mkdirSync } from "node:fs";
import { messageOf, TruepointError } from "../contract/errors.js";

/** Whoever can enter this folder can drive the desktop. */
export function makePrivateFolder(folder: string): void {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    chmodSync(folder, 0o700);
  } catch (cause) {
    throw new TruepointError("permission_denied", `Cannot make ${folder} a private folder: ${messageOf(cause)}.`, {
      fix: "Run truepoint as the user who owns the desktop, with XDG_RUNTIME_DIR set to that user's runtime directory.",
      cause,
    });
  }
}
