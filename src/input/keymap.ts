import koffi from "koffi";
import { messageOf, TruepointError } from "../contract/errors.js";
import { type Modifier, modifiers } from "../contract/input.js";
import { modifierKeysyms, noKeyFor, xkbOffset } from "./codes.js";

export interface ModifierKey {
  /** evdev's code. */
  readonly code: number;
  /** The modifier bits that the key sets while it is down. */
  readonly mask: number;
}

export interface Keymap {
  readonly text: string;
  readonly modifierKeys: Partial<Record<Modifier, ModifierKey>>;
}

const declarations = {
  newContext: "void *xkb_context_new(int)",
  freeContext: "void xkb_context_unref(void *)",
  fromString: "void *xkb_keymap_new_from_string(void *, const char *, int, int)",
  fromNames: "void *xkb_keymap_new_from_names(void *, void *, int)",
  asString: "void *xkb_keymap_get_as_string(void *, int)",
  freeKeymap: "void xkb_keymap_unref(void *)",
  newState: "void *xkb_state_new(void *)",
  keysym: "uint32_t xkb_state_key_get_one_sym(void *, uint32_t)",
  updateKey: "int xkb_state_update_key(void *, uint32_t, int)",
  mods: "uint32_t xkb_state_serialize_mods(void *, int)",
  freeState: "void xkb_state_unref(void *)",
};
type Xkb = Record<keyof typeof declarations, (...args: unknown[]) => unknown>;

const TEXT_V1 = 1;
const KEY_DOWN = 1;
const MODS_DEPRESSED = 1;
/** Higher codes do not reach X11 apps. */
const keycodes = Array.from({ length: 256 - xkbOffset - 1 }, (_, index) => index + xkbOffset + 1);

let loaded: Xkb | undefined;

/** With no text, it is the layout that xkbcommon gives by default. */
export function compileKeymap(text: string | null): Keymap {
  const xkb = (loaded ??= loadXkb());
  const context = xkb.newContext(0);
  const keymap = context && (text ? xkb.fromString(context, text, TEXT_V1, 0) : xkb.fromNames(context, null, 0));
  try {
    if (!keymap) {
      throw new TruepointError("input_unavailable", "xkbcommon cannot compile the keyboard layout.", {
        fix: "Install the XKB data (xkeyboard-config, or xkb-data), and check any XKB_DEFAULT_* variables.",
      });
    }
    const keys = modifiers.map((modifier) => [modifier, findKey(xkb, keymap, modifier)]);
    return { text: text ?? textOf(xkb, keymap), modifierKeys: Object.fromEntries(keys) };
  } finally {
    xkb.freeKeymap(keymap);
    xkb.freeContext(context);
  }
}

export function modifierKey(keymap: Keymap, modifier: Modifier): ModifierKey {
  const key = keymap.modifierKeys[modifier];
  if (!key) throw noKeyFor(modifier);
  return key;
}

function findKey(xkb: Xkb, keymap: unknown, modifier: Modifier): ModifierKey | undefined {
  const state = xkb.newState(keymap);
  try {
    const [keycode] = modifierKeysyms[modifier].flatMap((sym) =>
      keycodes.filter((key) => xkb.keysym(state, key) === sym),
    );
    if (keycode === undefined) return undefined;
    xkb.updateKey(state, keycode, KEY_DOWN);
    return { code: keycode - xkbOffset, mask: Number(xkb.mods(state, MODS_DEPRESSED)) };
  } finally {
    xkb.freeState(state);
  }
}

function textOf(xkb: Xkb, keymap: unknown): string {
  const text = xkb.asString(keymap, TEXT_V1);
  try {
    return koffi.decode.string(text);
  } finally {
    koffi.free(text);
  }
}

function loadXkb(): Xkb {
  try {
    const library = koffi.load("libxkbcommon.so.0");
    const functions = Object.entries(declarations).map(([name, declaration]) => [name, library.func(declaration)]);
    return Object.fromEntries(functions);
  } catch (cause) {
    throw new TruepointError("input_unavailable", `Cannot load libxkbcommon: ${messageOf(cause)}.`, {
      fix: "Install it: `sudo pacman -S libxkbcommon` or `sudo apt install libxkbcommon0`.",
      cause,
    });
  }
}
