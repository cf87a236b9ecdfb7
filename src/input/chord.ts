import { TruepointError } from "../contract/errors.js";
import type { Modifier } from "../contract/input.js";
import { limits } from "../contract/limits.js";
import { Keymap, noLocks } from "./keymap.js";
import { Layout, type Stroke } from "./layout.js";
import { xkb } from "./xkb.js";

/** A modifier of either side, or a keysym. */
export type Key = { readonly name: string } & ({ readonly modifier: Modifier } | { readonly keysym: number });

const namesOf = <T>(table: Record<string, T>): Map<string, T> =>
  new Map(Object.entries(table).flatMap(([names, value]) => names.split(" ").map((name) => [name, value] as const)));

const modifierNames = namesOf<Modifier>({
  "ctrl control": "ctrl",
  shift: "shift",
  "alt option": "alt",
  "super meta cmd command win windows": "super",
});

/** What models and browsers call some keys. */
const synonyms = namesOf({
  enter: "Return",
  esc: "Escape",
  del: "Delete",
  ins: "Insert",
  spacebar: "space",
  "pageup pgup": "Prior",
  "pagedown pgdn": "Next",
  capslock: "Caps_Lock",
  numlock: "Num_Lock",
  scrolllock: "Scroll_Lock",
  printscreen: "Print",
  contextmenu: "Menu",
  "altgr altgraph": "ISO_Level3_Shift",
  arrowup: "Up",
  arrowdown: "Down",
  arrowleft: "Left",
  arrowright: "Right",
});

const CASE_INSENSITIVE = 1;

/** Reads `ctrl+shift+T`. A capital letter is its key, and `+` itself is `plus` or a second `+`. */
export function parseChord(chord: string): Key[] {
  const names = chord === " " ? ["space"] : chord.replace(/(^|\+)\s*\+\s*$/, "$1plus").split("+");
  if (names.length > limits.chordKeys) {
    throw new TruepointError("invalid_arguments", `A chord has at most ${limits.chordKeys} keys.`, {
      fix: "Send one chord at a time. Text goes by `type`.",
    });
  }
  return names.map((each) => {
    const name = each.trim();
    const lower = name.toLowerCase();
    const modifier = modifierNames.get(lower);
    if (modifier) return { name, modifier };
    const keysym = Number(
      [...lower].length === 1
        ? xkb().keysymOf(lower.codePointAt(0))
        : xkb().keysymNamed(synonyms.get(lower) ?? name, CASE_INSENSITIVE),
    );
    if (keysym !== 0 && !name.includes("\0")) return { name, keysym };
    throw new TruepointError("invalid_arguments", `${JSON.stringify(name)} is not the name of a key.`, {
      fix: "Give one chord of X key names joined by +, such as Return, Page_Down, F5 or ctrl+shift+t. Text goes by `type`.",
    });
  });
}

/** The keypad's signs and digits, from `KP_Multiply` to `KP_9`. */
const keypad = { first: 0xffaa, last: 0xffb9 };

/** Whether a key is one like Return, Left or F5, which types nothing. Dead keys lie just below these. */
function isFunctionKey(keysym: number): boolean {
  if (keysym >= keypad.first && keysym <= keypad.last) return false;
  return keysym === 0xfe20 || (keysym >= 0xff00 && keysym <= 0xffff) || keysym >= 0x10080000;
}

/** The keys of a chord that type something. Null for what is no chord. */
function typingKeys(chord: string): number[] | null {
  try {
    const keys = parseChord(chord);
    if (keys.some((key) => "modifier" in key && key.modifier !== "shift")) return [];
    return keys.flatMap((key) => ("keysym" in key && !isFunctionKey(key.keysym) ? key.keysym : []));
  } catch {
    return null;
  }
}

/** Whether a chord is a command, such as `ctrl+s` or `Return`, and so tells nothing of a text. */
export const isShortcut = (chord: string): boolean => typingKeys(chord)?.length === 0;

/** What a chord that is no shortcut types, whatever its case. Words that were given as a chord by mistake stay as they are. */
export function characterOf(chord: string): string | null {
  const keysyms = typingKeys(chord);
  if (!keysyms) return chord;
  // A dead key has no character.
  const codePoints = keysyms.map((keysym) => Number(xkb().characterOf(keysym))).filter(Boolean);
  return keysyms.length > 0 ? String.fromCodePoint(...codePoints) : null;
}

/** The keys to press for a chord, in order. */
export function chordCodes(keys: readonly Key[], layout: Layout): number[] {
  const shortcut = keys.some((key) => "modifier" in key && key.modifier !== "shift");
  const codes = keys.flatMap((key) => {
    if ("modifier" in key) return layout.modifierKey(key.modifier);
    const stroke = layout.keyOf(key.keysym) ?? (shortcut ? borrowedKey(key.keysym, layout) : undefined);
    if (!stroke) {
      throw new TruepointError("text_not_supported", `No key of the keyboard layout is ${JSON.stringify(key.name)}.`, {
        fix: "For a character use `type`, which has other ways than keys.",
      });
    }
    // Where digits need Shift, as in France, shortcuts go by the digit's key alone.
    const digit = key.keysym >= 0x30 && key.keysym <= 0x39;
    return [...(shortcut && digit ? [] : stroke.shifts), stroke.code];
  });
  return [...new Set(codes)];
}

/** Under a Cyrillic layout, apps take a shortcut's letter from another group, or from the key's place. */
function borrowedKey(keysym: number, { keymap, locks }: Layout): Stroke | undefined {
  const groups = Array.from({ length: keymap.groups }, (_, group) => new Layout(keymap, { ...locks, group }));
  for (const layout of [...groups, new Layout(Keymap.of({ layout: "us", variant: "", options: "" }), noLocks)]) {
    const stroke = layout.keyOf(keysym);
    if (stroke) return stroke;
  }
  return undefined;
}
