import { pollUntil } from "../../base/time.js";
import { TruepointError } from "../../contract/errors.js";
import { type Format, maxBytes, secretMark, type SelectionAccess, tooLarge, unreadable } from "./access.js";

const textTypes = ["text/plain;charset=utf-8", "UTF8_STRING", "text/plain"];
/** An app asks first for the types and then for the text, so a request that is this recent may have a sequel. */
const quietMs = 50;
const maxQuietWaitMs = 1000;
/** A clipboard manager takes over what has just been copied or put back, perhaps while it is being read. */
const maxAttempts = 3;

/** The whole content. It fails rather than give a part, except for types that the owner itself declines. */
export async function saveContent(access: SelectionAccess, attempt: number = 1): Promise<Format[]> {
  const types = await access.types();
  const formats: Format[] = [];
  let bytes = 0;
  for (const type of types) {
    const format = await access.read(type);
    if (format === "changed" && attempt < maxAttempts) return saveContent(access, attempt + 1);
    if (format === "changed") throw unreadable("it keeps changing");
    if (format) formats.push(format);
    if ((bytes += format?.data.length ?? 0) > maxBytes) throw tooLarge();
  }
  if (types.length > 0 && formats.length === 0) throw unreadable("the app that holds it gives none of its formats");
  return formats;
}

export async function offerText(access: SelectionAccess, text: string, { secret = true } = {}): Promise<void> {
  const data = Buffer.from(text);
  const mark = secret ? [{ type: secretMark, data: Buffer.from("secret") }] : [];
  await access.offer([...textTypes.map((type) => ({ type, data })), ...mark]);
  // A clipboard manager may take over at once, which does no harm if it serves the same text.
  if ((await access.owns()) || (await holdsText(access, text))) return;
  throw new TruepointError("platform", "The clipboard did not take the text.", {
    fix: "Stop any clipboard manager that rewrites what is copied, then try again.",
  });
}

/** Puts `saved` back in place of `text`. What the person has copied meanwhile stays. */
export async function restoreContent(access: SelectionAccess, saved: readonly Format[], text: string): Promise<void> {
  const quiet = async (): Promise<boolean> =>
    !(await access.owns()) || performance.now() - access.lastRequestAt > quietMs;
  await pollUntil(quiet, maxQuietWaitMs);
  const ours = (await access.owns()) || (await access.types()).length === 0 || (await holdsText(access, text));
  if (ours) await access.offer(saved);
}

async function holdsText(access: SelectionAccess, text: string): Promise<boolean> {
  const type = (await access.types()).find((each) => textTypes.includes(each));
  const format = type === undefined ? null : await access.read(type);
  return format === "changed" ? holdsText(access, text) : format?.data.equals(Buffer.from(text)) === true;
}
