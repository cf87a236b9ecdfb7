import { TruepointError } from "../../contract/errors.js";
import type { Point, Size } from "../../geometry/spaces.js";
import { plainName } from "../windows/requests.js";
import type { HyprlandIpc } from "./ipc.js";

export interface Dispatchers {
  focus(address: string): string;
  raise(address: string): string;
  movePointer(point: Point<"layout">): string;
  float(address: string): string;
  move(address: string, point: Point<"layout">): string;
  resize(address: string, size: Size): string;
  toggleMode(address: string, mode: "maximized" | "fullscreen"): string[];
  close(address: string): string;
  showWorkspace(name: string): string;
  sendTo(address: string, workspace: string): string;
}

const onWindow = (dispatcher: string, address: string, ...fields: string[]): string =>
  `dispatch hl.dsp.window.${dispatcher}({ ${[...fields, `window = "${selector(address)}"`].join(", ")} })`;

const lua: Dispatchers = {
  focus: (address) => `dispatch hl.dsp.focus({ window = "${selector(address)}" })`,
  raise: (address) => `dispatch hl.dsp.window.alter_zorder({ mode = "top", window = "${selector(address)}" })`,
  movePointer: ({ x, y }) => `dispatch hl.dsp.cursor.move({ x = ${whole(x)}, y = ${whole(y)} })`,
  float: (address) => onWindow("float", address, 'action = "enable"'),
  move: (address, { x, y }) => onWindow("move", address, `x = ${whole(x)}`, `y = ${whole(y)}`),
  resize: (address, { width, height }) => onWindow("resize", address, `x = ${whole(width)}`, `y = ${whole(height)}`),
  toggleMode: (address, mode) => [onWindow("fullscreen", address, `mode = "${mode}"`)],
  close: (address) => onWindow("close", address),
  showWorkspace: (name) => `dispatch hl.dsp.focus({ workspace = "${workspace(name)}" })`,
  sendTo: (address, name) => onWindow("move", address, `workspace = "${workspace(name)}"`, "follow = false"),
};

const hyprlang: Dispatchers = {
  focus: (address) => `dispatch focuswindow ${selector(address)}`,
  raise: (address) => `dispatch alterzorder top,${selector(address)}`,
  movePointer: ({ x, y }) => `dispatch movecursor ${whole(x)} ${whole(y)}`,
  float: (address) => `dispatch setfloating ${selector(address)}`,
  move: (address, { x, y }) => `dispatch movewindowpixel exact ${whole(x)} ${whole(y)},${selector(address)}`,
  resize: (address, { width, height }) =>
    `dispatch resizewindowpixel exact ${whole(width)} ${whole(height)},${selector(address)}`,
  // This one has no way to name a window.
  toggleMode: (address, mode) => [hyprlang.focus(address), `dispatch fullscreen ${mode === "maximized" ? 1 : 0}`],
  close: (address) => `dispatch closewindow ${selector(address)}`,
  showWorkspace: (name) => `dispatch workspace ${workspace(name)}`,
  sendTo: (address, name) => `dispatch movetoworkspacesilent ${workspace(name)},${selector(address)}`,
};

/** The syntax follows the config file, not the version. Releases without `j/status` have only the old one. */
export function usesLua(status: string): boolean {
  return /"configProvider":\s*"lua"/.test(status);
}

export function dispatchersFor(status: string): Dispatchers {
  return usesLua(status) ? lua : hyprlang;
}

export async function dispatchersOf(ipc: HyprlandIpc): Promise<Dispatchers> {
  const [status = ""] = await ipc.batch(["j/status"]);
  return dispatchersFor(status);
}

// A Lua dispatcher is code that runs in the compositor, so nothing but hex addresses, numbers and plain names may go into one.
function selector(address: string): string {
  if (!/^0x[0-9a-f]+$/.test(address)) throw refused(address);
  return `address:${address}`;
}

/** Without its prefix, a name such as `previous` or `+1` would be an instruction. */
function workspace(name: string): string {
  return /^([1-9]\d{0,8}$|special:)/.test(plainName(name)) ? name : `name:${name}`;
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
