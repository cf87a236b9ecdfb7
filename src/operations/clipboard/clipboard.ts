import { limits } from "../../contract/limits.js";
import type { ClipboardResult } from "../../contract/results/observe.js";
import type { Context } from "../context.js";

export async function clipboard({ services }: Context): Promise<ClipboardResult> {
  const { text, types } = await services.gate.readClipboard();
  // A cut must not leave half of a surrogate pair.
  const kept = text?.slice(0, limits.readCharacters).replace(/[\ud800-\udbff]$/, "") ?? null;
  const listed = types.slice(0, limits.clipboardTypes).map((type) => type.slice(0, limits.textBytes));
  return { text: kept, truncated: kept !== text, types: listed };
}
