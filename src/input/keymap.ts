import koffi from "koffi";
import QuickLRU from "quick-lru";
import { TruepointError } from "../contract/errors.js";
import { xkbOffset } from "./codes.js";
import { xkb } from "./xkb.js";

/** A layout as people configure it. What is left out is xkbcommon's default. */
export type KeymapNames = Partial<Record<"rules" | "model" | "layout" | "variant" | "options", string>>;

/** What a keyboard keeps between key presses. */
export interface Locks {
  /** Which of the keymap's layouts is active. */
  readonly group: number;
  readonly capsLock: boolean;
  readonly numLock: boolean;
}

export const noLocks: Locks = { group: 0, capsLock: false, numLock: false };

const TEXT_V1 = 1;
const components = { depressed: 1, latched: 2, locked: 4, effectiveGroup: 128 };
/** X's modifier bits, which every keymap shares. */
const lockBits = { caps: 2, num: 16 };
const capsLockIndex = 1;

const freeing = new FinalizationRegistry<() => void>((free) => free());
const compiled = new QuickLRU<string, Keymap>({ maxSize: 4 });

export function locksOf(group: number, lockedModifiers: number): Locks {
  return { group, capsLock: (lockedModifiers & lockBits.caps) !== 0, numLock: (lockedModifiers & lockBits.num) !== 0 };
}

export class Keymap {
  /** From a keymap's text, or its names. */
  static of(source: string | KeymapNames): Keymap {
    const key = typeof source === "string" ? source : JSON.stringify(source);
    const keymap = compiled.get(key) ?? new Keymap(compile(source));
    compiled.set(key, keymap);
    return keymap;
  }

  private constructor(private readonly handle: unknown) {
    freeing.register(this, () => xkb().freeKeymap(handle));
  }

  get groups(): number {
    return Number(xkb().groups(this.handle));
  }

  text(): string {
    const text = xkb().asString(this.handle, TEXT_V1);
    try {
      return koffi.decode.string(text);
    } finally {
      koffi.free(text);
    }
  }

  newState({ group, capsLock, numLock }: Locks): KeyState {
    const state = xkb().newState(this.handle);
    xkb().updateMask(state, 0, 0, (capsLock ? lockBits.caps : 0) | (numLock ? lockBits.num : 0), 0, 0, group);
    return new KeyState(state);
  }
}

/** A keyboard as xkbcommon follows it. Keys go by evdev's codes. */
export class KeyState {
  constructor(private readonly handle: unknown) {
    freeing.register(this, () => xkb().freeState(handle));
  }

  change(code: number, down: boolean): void {
    xkb().updateKey(this.handle, code + xkbOffset, Number(down));
  }

  keysym(code: number): number {
    return Number(xkb().keysym(this.handle, code + xkbOffset));
  }

  /** Null for a key that types nothing by itself, as a dead key does. */
  character(code: number): string | null {
    const codePoint = Number(xkb().codePoint(this.handle, code + xkbOffset));
    return codePoint === 0 ? null : String.fromCodePoint(codePoint);
  }

  /** Whether the keymap itself says what this key gives under Caps Lock. Otherwise each toolkit decides. */
  definesCapsLock(code: number): boolean {
    return xkb().consumes(this.handle, code + xkbOffset, capsLockIndex) === 1;
  }

  /** As Wayland sends them. */
  get modifiers(): [depressed: number, latched: number, locked: number, group: number] {
    const mods = (component: number): number => Number(xkb().mods(this.handle, component));
    const group = Number(xkb().group(this.handle, components.effectiveGroup));
    return [mods(components.depressed), mods(components.latched), mods(components.locked), group];
  }

  get locks(): Locks {
    const [, , locked, group] = this.modifiers;
    return locksOf(group, locked);
  }
}

function compile(source: string | KeymapNames): unknown {
  const context = xkb().newContext(0);
  const keymap =
    context &&
    (typeof source === "string"
      ? xkb().fromString(context, source, TEXT_V1, 0)
      : xkb().fromNames(context, ruleNames(source), 0));
  xkb().freeContext(context);
  if (keymap) return keymap;
  throw new TruepointError("input_unavailable", "xkbcommon cannot compile the keyboard layout.", {
    fix: "Install the XKB data (xkeyboard-config, or xkb-data), and check any XKB_DEFAULT_* variables.",
  });
}

/** `struct xkb_rule_names` is five strings in a row. */
function ruleNames({ rules, model, layout, variant, options }: KeymapNames): (string | null)[] {
  return [rules, model, layout, variant, options].map((name) => name ?? null);
}
