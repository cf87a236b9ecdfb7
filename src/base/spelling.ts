/** Soft hyphens, zero-width and bidi marks, and the noncharacters with which rich text marks its frames. */
const unseen = String.raw`[\p{Default_Ignorable_Code_Point}\p{Noncharacter_Code_Point}]`;

/** What a keyboard has, and all that is written for it. */
const lookAlikes: [typed: string, written: string][] = [
  ["'", "['\"`´‘’‚‛“”„‟‹›«»ʼ′″]"],
  ["-", String.raw`[\p{Pd}−]`],
  ["...", String.raw`(?:\.\.\.|[…⋯])`],
  [" ", String.raw`\s+`],
];
const replacements = [["", unseen] as const, ...lookAlikes].map(([typed, written]) => ({
  typed,
  pattern: new RegExp(written, "gu"),
}));

/** A text without the differences that a person does not see or cannot type. Its case is kept. */
export function plainSpelling(text: string): string {
  // A search asks this of every name in a window, and most have nothing to replace.
  if (!/[^\w .]| {2}/.test(text)) return text;
  return replacements.reduce((rest, { typed, pattern }) => rest.replace(pattern, typed), text.normalize("NFC"));
}

/** The form in which names and words are compared. */
export const normalize = (text: string): string => plainSpelling(text).toLowerCase().trim();

/** A normalized name without the ellipsis of a command or the colon of a caption. */
export const withoutEnding = (name: string): string => name.replace(/(?<=[^.: ]) ?(\.\.\.|:)$/, "");

/** Where some words first stand in a text, however either is spelled. The offsets are those of the string. */
export function findWords(text: string, words: string): [start: number, end: number] | null {
  const parts = (normalize(words).match(/\.\.\.|./gsu) ?? []).map((part) => {
    const written = lookAlikes.find(([typed]) => typed === part)?.[1];
    const forms = new Set([part, part.normalize("NFD")].map(escapeRegExp));
    return written ?? `(?:${[...forms].join("|")})`;
  });
  const found = parts.length > 0 ? new RegExp(parts.join(`${unseen}*`), "iu").exec(text) : null;
  return found && [found.index, found.index + found[0].length];
}

/** A pattern that matches just this text. */
export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}
