import { messageOf, TruepointError } from "../contract/errors.js";
import { type Library, loadLibrary } from "./library.js";

const declarations = {
  newContext: "void *xkb_context_new(int)",
  freeContext: "void xkb_context_unref(void *)",
  fromString: "void *xkb_keymap_new_from_string(void *, const char *, int, int)",
  fromNames: "void *xkb_keymap_new_from_names(void *, const char **, int)",
  asString: "void *xkb_keymap_get_as_string(void *, int)",
  groups: "uint32_t xkb_keymap_num_layouts(void *)",
  freeKeymap: "void xkb_keymap_unref(void *)",
  newState: "void *xkb_state_new(void *)",
  keysym: "uint32_t xkb_state_key_get_one_sym(void *, uint32_t)",
  codePoint: "uint32_t xkb_state_key_get_utf32(void *, uint32_t)",
  consumes: "int xkb_state_mod_index_is_consumed(void *, uint32_t, uint32_t)",
  updateKey: "int xkb_state_update_key(void *, uint32_t, int)",
  updateMask: "int xkb_state_update_mask(void *, uint32_t, uint32_t, uint32_t, uint32_t, uint32_t, uint32_t)",
  mods: "uint32_t xkb_state_serialize_mods(void *, int)",
  group: "uint32_t xkb_state_serialize_layout(void *, int)",
  freeState: "void xkb_state_unref(void *)",
  keysymNamed: "uint32_t xkb_keysym_from_name(const char *, int)",
  characterOf: "uint32_t xkb_keysym_to_utf32(uint32_t)",
  keysymOf: "uint32_t xkb_utf32_to_keysym(uint32_t)",
};

type Xkb = Library<typeof declarations>;

let loaded: Xkb | undefined;

/** libxkbcommon, loaded at its first use. */
export function xkb(): Xkb {
  return (loaded ??= load());
}

function load(): Xkb {
  try {
    return loadLibrary("libxkbcommon.so.0", declarations);
  } catch (cause) {
    throw new TruepointError("input_unavailable", `Cannot load libxkbcommon: ${messageOf(cause)}.`, {
      fix: "Install it: `sudo pacman -S libxkbcommon` or `sudo apt install libxkbcommon0`.",
      cause,
    });
  }
}
