import { normalize, plainSpelling } from "../../base/spelling.js";
import type { AnyRequest } from "../../contract/operations.js";
import { characterOf } from "../../input/chord.js";

/** Enough for the pages and lists that repeat a text to have come and gone. */
const keptCharacters = 200_000;
/** A shorter line is a part of too many names to tell anything. */
const shortestLine = 3;
/** A name that shares this many characters with a typed text quotes it, perhaps cut short. */
const sharedRun = 8;

const textVerbs = new Set(["set-value", "set-numeric-value", "type-text", "select", "select-text"]);

/** The text that an act enters, sets or copies, or the character of its key. */
export function enteredBy({ text, verb, value, chord }: AnyRequest): string | null {
  if (chord !== undefined) return characterOf(chord);
  return text ?? (verb && textVerbs.has(verb) ? value : null) ?? null;
}

/** What has been typed lately, kept in memory alone, so that a name which repeats it can be recognised. */
export class TypedTexts {
  #lines = "";
  #endsInKey = false;

  note(request: AnyRequest): void {
    const text = enteredBy(request);
    const isKey = text !== null && request.chord !== undefined;
    // Keys that are pressed one by one make up a line.
    const start = isKey && this.#endsInKey ? "" : "\n";
    this.#endsInKey = isKey;
    if (text === null) return;
    const lines = text.split(/[\t\r\n]+/).map((line) => plainSpelling(line).toLowerCase());
    this.#lines = (this.#lines + start + lines.join("\n")).slice(-keptCharacters);
  }

  /** As a suggestion, a tab or a search's result does. */
  isRepeatedIn(name: string): boolean {
    const plain = normalize(name);
    const runs = Array.from({ length: plain.length - sharedRun + 1 }, (_, at) => plain.slice(at, at + sharedRun));
    const lines = this.#lines.split("\n").map((line) => line.trim());
    return (
      lines.some((line) => line === plain || (line.length >= shortestLine && plain.includes(line))) ||
      runs.some((run) => this.#lines.includes(run))
    );
  }
}
