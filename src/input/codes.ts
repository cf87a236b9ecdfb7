import type { Button, Modifier } from "../contract/input.js";

/** Back and forward are `BTN_SIDE` and `BTN_EXTRA`, which is what mice send and apps expect. */
export const evdevButtons: Record<Button, number> = {
  left: 0x110,
  right: 0x111,
  middle: 0x112,
  back: 0x113,
  forward: 0x114,
};

/** Left, then right. */
export const modifierKeysyms: Record<Modifier, readonly number[]> = {
  shift: [0xffe1, 0xffe2],
  ctrl: [0xffe3, 0xffe4],
  alt: [0xffe9, 0xffea],
  super: [0xffeb, 0xffec],
};

/** X and XKB number a key this much higher than evdev does. */
export const xkbOffset = 8;

/** Higher codes do not reach X11 apps. */
export const lastKey = 255 - xkbOffset;

/** X's numbering, which Clutter shares. 4 to 7 are the wheel. */
export const xButtons: Record<Button, number> = { left: 1, middle: 2, right: 3, back: 8, forward: 9 };
