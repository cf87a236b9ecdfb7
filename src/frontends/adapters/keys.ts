import type { Modifier } from "../../contract/input.js";

const modifierNames: Record<Modifier, RegExp> = {
  ctrl: /^(ctrl|control)(_?[lr]|left|right)?$/i,
  shift: /^shift(_?[lr]|left|right)?$/i,
  alt: /^(alt|option)(_?l|left)?$/i,
  super: /^(super|meta|cmd|command|win|windows)(_?[lr]|left|right)?$/i,
};

/** The vendors' names that `key` does not know. */
const keysyms = new Map([
  ["+", "plus"],
  [" ", "space"],
  ["\n", "Return"],
  ["\t", "Tab"],
  ["equals", "equal"],
  ["add", "KP_Add"],
  ["subtract", "KP_Subtract"],
  ["multiply", "KP_Multiply"],
  ["divide", "KP_Divide"],
  ["decimal", "KP_Decimal"],
  ["separator", "KP_Separator"],
]);

export function modifierNamed(key: string): Modifier | undefined {
  return (Object.keys(modifierNames) as Modifier[]).find((modifier) => modifierNames[modifier].test(key));
}

/** The keys of `ctrl+s`, of `ctrl + s` and of `ctrl++`. */
export function keysIn(chord: string): string[] {
  return chord.split(/(?<=[^+])\+/).map((key) => key.trim() || key);
}

export function chordOf(keys: string[]): string {
  return keys
    .flatMap(keysIn)
    .map((key) => keysyms.get(key.toLowerCase()) ?? key)
    .join("+");
}
