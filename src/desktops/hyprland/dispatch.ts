import { TruepointError } from "../../contract/errors.js";
import type { Point } from "../../geometry/spaces.js";

export interface Dispatchers {
  focus(address: string): string;
  raise(address: string): string;
  movePointer(point: Point<"layout">): string;
}

const lua: Dispatchers = {
  focus: (address) => `dispatch hl.dsp.focus({ window = "${selector(address)}" })`,
  raise: (address) => `dispatch hl.dsp.window.alter_zorder({ mode = "top", window = "${selector(address)}" })`,
  movePointer: ({ x, y }) => `dispatch hl.dsp.cursor.move({ x = ${whole(x)}, y = ${whole(y)} })`,
};

const hyprlang: Dispatchers = {
  focus: (address) => `dispatch focuswindow ${selector(address)}`,
  raise: (address) => `dispatch alterzorder top,${selector(address)}`,
  movePointer: ({ x, y }) => `dispatch movecursor ${whole(x)} ${whole(y)}`,
};

/** The syntax follows the config file, not the version. Releases without `j/status` have only the old one. */
export function dispatchersFor(status: string): Dispatchers {
  return /"configProvider":\s*"lua"/.test(status) ? lua : hyprlang;
}

// A Lua dispatcher is code that runs in the compositor, so nothing but hex addresses and numbers may go into one.
function selector(address: string): string {
  if (!/^0x[0-9a-f]+$/.test(address)) throw refused(address);
  return `address:${address}`;
}

function whole(value: number): number {
  if (!Number.isSafeInteger(Math.floor(value))) throw refused(String(value));
  return Math.floor(value);
}

function refused(value: string): TruepointError {
  return new TruepointError(
    "invalid_arguments",
    `${JSON.stringify(value)} is neither a window of Hyprland's nor a position.`,
    {
      fix: "Use a window id from `truepoint windows`.",
    },
  );
}
