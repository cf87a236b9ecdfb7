import { TruepointError } from "../contract/errors.js";
import type { Modifier } from "../contract/input.js";
import { lastKey, modifierKeysyms } from "./codes.js";
import type { Keymap, KeyState, Locks } from "./keymap.js";

/** A key, and the keys that are held for it. All are evdev's codes. */
export interface Stroke {
  readonly code: number;
  readonly shifts: readonly number[];
}

const range = (first: number, last: number): number[] =>
  Array.from({ length: last - first + 1 }, (_, at) => first + at);

/** The main block. The keypad and the extra keys give characters too, but apps treat those as commands. */
const textKeys = [...range(2, 54), 57, 86, 89, 124];
const otherKeys = range(1, lastKey).filter((code) => !textKeys.includes(code));
const rightAlt = 100;
const level3Keysym = 0xfe03;
/** From `KP_Space` to `KP_Equal`. */
const isKeypadKeysym = (keysym: number): boolean => keysym >= 0xff80 && keysym <= 0xffbd;

/** What the keys give at this moment: a keymap, with its active group and locks. */
export class Layout {
  #characters: Map<string, Stroke> | undefined;
  #keysyms: Map<number, Stroke> | undefined;

  constructor(
    readonly keymap: Keymap,
    readonly locks: Locks,
  ) {}

  /** The keys that type exactly this character. */
  strokeOf(character: string): Stroke | undefined {
    this.#characters ??= this.#table([textKeys], this.locks, (state, code) => {
      const typed = state.character(code);
      const cased = typed !== null && typed.toLowerCase() !== typed.toUpperCase();
      return cased && this.locks.capsLock && !state.definesCapsLock(code) ? null : typed;
    });
    return this.#characters.get(character);
  }

  /** The key that bears this keysym, whatever Caps Lock or Num Lock makes of it. */
  keyOf(keysym: number): Stroke | undefined {
    const keypadKey = isKeypadKeysym(keysym) ? this.#keypadKey(keysym) : undefined;
    if (keypadKey !== undefined) return { code: keypadKey, shifts: [] };
    const locks = { ...this.locks, capsLock: false };
    this.#keysyms ??= this.#table([textKeys, otherKeys], locks, (state, code) => state.keysym(code));
    return this.#keysyms.get(keysym);
  }

  modifierKey(modifier: Modifier): number {
    const code = this.#plainKey(modifierKeysyms[modifier]);
    if (code !== undefined) return code;
    throw new TruepointError("input_unavailable", `No key of the keyboard layout gives ${modifier}.`, {
      fix: `Remove the XKB option that takes ${modifier} away, or leave that modifier out.`,
    });
  }

  /** `KP_7` and `KP_Home` name one key. Shift would undo Num Lock, but apps also take it as "extend the selection". */
  #keypadKey(keysym: number): number | undefined {
    const states = [false, true].map((numLock) => this.keymap.newState({ ...this.locks, capsLock: false, numLock }));
    return otherKeys.find((code) => states.some((state) => state.keysym(code) === keysym));
  }

  #plainKey(keysyms: readonly number[]): number | undefined {
    const state = this.keymap.newState(this.locks);
    const codes = [rightAlt, ...range(1, lastKey)];
    return keysyms.flatMap((keysym) => codes.find((code) => state.keysym(code) === keysym) ?? [])[0];
  }

  /** The simplest stroke for each thing that `read` finds, from the earliest block that has it. */
  #table<T>(blocks: number[][], locks: Locks, read: (state: KeyState, code: number) => T | null): Map<T, Stroke> {
    const [shift, level3] = [this.#plainKey(modifierKeysyms.shift), this.#plainKey([level3Keysym])];
    const levels = [[], [shift], [level3], [shift, level3]]
      .filter((shifts): shifts is number[] => !shifts.includes(undefined))
      .map((shifts) => {
        const state = this.keymap.newState(locks);
        for (const code of shifts) state.change(code, true);
        return { shifts, state };
      })
      // An option can make such a pair switch the layout.
      .filter(({ state }) => state.locks.group === this.keymap.newState(locks).locks.group);
    const table = new Map<T, Stroke>();
    for (const codes of blocks) {
      for (const { shifts, state } of levels) {
        for (const code of codes) {
          const found = read(state, code);
          if (found !== null && !table.has(found)) table.set(found, { code, shifts });
        }
      }
    }
    return table;
  }
}
