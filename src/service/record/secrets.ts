import { escapeRegExp } from "../../base/spelling.js";
import { secretMark, secretMarks } from "../../contract/trace.js";

/** A shorter text is a part of too many words. It is replaced only where it is quoted whole. */
const shortest = 4;
/** These hold words of truepoint's own, or names of files, and a password may be such a word. */
const ownFields = new Set([
  ...["action", "operation", "verb", "role", "states", "kind", "route", "reason", "effect", "sent", "id"],
  ...["placement", "visibility", "method", "button", "until", "modifiers", "cut", "view"],
]);

/** As a message would quote it, and as a form would put it into an address. */
function spellingsOf(text: string): string[] {
  if (text.length < shortest) return [`(?<=")${escapeRegExp(JSON.stringify(text).slice(1, -1))}(?=")`];
  const inForm = new URLSearchParams({ "": text }).toString().slice(1);
  const all = [text, JSON.stringify(text).slice(1, -1), inForm, inForm.replaceAll("+", "%20")];
  return [...new Set(all)].map(escapeRegExp);
}

/** The secrets of one trace. They are kept in memory alone, to be taken out of whatever is written down. */
export class Secrets {
  readonly #numbers = new Map<string, number>();
  readonly #passwords = new Set<string>();

  /** `last` is the highest number that the trace has used so far. */
  constructor(private last = 0) {}

  /** The same text always gets the same mark. */
  markOf(text: string): string {
    if (!this.#numbers.has(text)) this.#numbers.set(text, ++this.last);
    return secretMark(this.#numbers.get(text) ?? 0);
  }

  /** A text that has grown by a key keeps its mark. */
  extend(earlier: string, text: string): void {
    this.#numbers.set(text, this.#numbers.get(earlier) ?? ++this.last);
    this.#numbers.delete(earlier);
    this.#passwords.delete(earlier);
  }

  /** Has a text taken out of every call, and says whether that is new. */
  addPassword(text: string): boolean {
    if (text.length < shortest || this.#passwords.has(text)) return false;
    this.#passwords.add(text);
    return true;
  }

  /** A copy in which a mark stands for each password, and for each text in `also`, whatever its case. */
  scrubbed<T>(value: T, also: readonly string[] = []): T {
    const texts = [...new Set([...this.#passwords, ...also])].filter(Boolean).sort((a, b) => b.length - a.length);
    if (texts.length === 0) return value;
    // Marks come first and stay, since "secret" may be the password.
    const groups = texts.map((text) => `(${spellingsOf(text).join("|")})`);
    const pattern = new RegExp([secretMarks.source, ...groups].join("|"), "gi");
    const replace = (found: string, ...parts: unknown[]): string => {
      const text = texts[parts.slice(1, texts.length + 1).findIndex((part) => part !== undefined)];
      return text === undefined ? found : this.markOf(text);
    };
    const scrub = (each: unknown): unknown => {
      if (typeof each === "string") return each.replace(pattern, replace);
      if (typeof each !== "object" || each === null) return each;
      if (Array.isArray(each)) return each.map(scrub);
      return Object.fromEntries(
        Object.entries(each).map(([key, part]) => [key, ownFields.has(key) ? part : scrub(part)]),
      );
    };
    return scrub(value) as T;
  }
}
