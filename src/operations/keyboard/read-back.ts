import { isDeepStrictEqual } from "node:util";
import type { Field, Reading } from "../../accessibility/field.js";
import type { Progress } from "../../base/progress.js";
import { TruepointError } from "../../contract/errors.js";

/** Fields turn a line end into their own, and a page turns spaces into unbreakable ones. */
const plain = (text: string): string => text.replace(/\r\n?|[\u2028\u2029]/g, "\n").replaceAll("\u00a0", " ");

/** Null for a field that cannot be read. */
export function readField(field: Field | null, text: string): Promise<Reading | null> {
  const unread = (error: unknown): null => {
    if (error instanceof TruepointError) return null;
    throw error;
  };
  // A toolkit may count a character as two.
  return field?.read(2 * text.length).catch(unread) ?? Promise.resolve(null);
}

/** `completed`: it holds the text, and after that a selected completion of its own. */
export type ReadBack = "exact" | "completed" | "differs" | "unknown";

/** What has become of a text that was sent to a field. `before` is null if the field was not known by then. */
function compareReading(now: Reading | null, before: Reading | null, text: string): ReadBack {
  if (!now) return "unknown";
  const [held, sent] = [plain(now.text), plain(text)];
  if (!held.endsWith(sent) || isDeepStrictEqual(now, before)) return "differs";
  if (before) {
    // What stood before the caret and after it must still do, with nothing between that and the text.
    const [earlier, lead] = [plain(before.text), held.slice(0, held.length - sent.length)];
    const sameLead = earlier.endsWith(lead) || (earlier !== "" && lead.endsWith(earlier));
    if (!sameLead || now.length - now.end !== before.length - before.end) return "differs";
  }
  return now.end > now.start ? "completed" : "exact";
}

/** Waits for `text` to stand before the caret, until the field has not changed for `timeoutMs`. */
export async function awaitText(
  progress: Progress,
  field: Field | null,
  before: Reading | null,
  text: string,
  timeoutMs: number,
): Promise<ReadBack> {
  let now = await readField(field, text);
  const changes = async (): Promise<boolean> => {
    const last = now;
    now = await readField(field, text);
    return !isDeepStrictEqual(now, last);
  };
  while (compareReading(now, before, text) === "differs") if (!(await progress.poll(changes, timeoutMs))) break;
  return compareReading(now, before, text);
}
