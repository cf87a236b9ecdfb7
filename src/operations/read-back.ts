import type { Field, Reading } from "../accessibility/field.js";
import { TruepointError } from "../contract/errors.js";
import { pollUntil } from "../input/poll.js";

/** Fields turn a line end into their own, and a page turns spaces into unbreakable ones. */
const plain = (text: string): string => text.replace(/\r\n?|[\u2028\u2029]/g, "\n").replaceAll("\u00a0", " ");

/** Null for a field that cannot be read. */
export function readField(field: Field | null, text: string): Promise<Reading | null> {
  const unread = (error: unknown): null => {
    if (error instanceof TruepointError) return null;
    throw error;
  };
  return field?.read(text.length).catch(unread) ?? Promise.resolve(null);
}

/** Whether `text` has come to stand at the caret. It waits until the field has not changed for `patienceMs`. */
export async function arrived(
  field: Field | null,
  before: Reading | null,
  text: string,
  patienceMs: number,
): Promise<boolean | null> {
  let now = before;
  const holds = (): boolean =>
    now !== null && (now.mark !== before?.mark || now.text !== before.text) && plain(now.text).includes(plain(text));
  const changes = async (): Promise<boolean> => {
    const last = now;
    now = await readField(field, text);
    return now?.mark !== last?.mark || holds();
  };
  while (now && !holds()) if (!(await pollUntil(changes, patienceMs))) break;
  return now && holds();
}
