import { Keymap, noLocks } from "../../input/keymap.js";
import { Layout } from "../../input/layout.js";
import { isOurDevice } from "../../input/uinput/seat.js";
import { seatKeymap } from "../../input/wayland/seat-keymap.js";
import type { HyprlandIpc } from "./ipc.js";

/** Hyprland gives each keyboard a keymap, a group and locks of its own. This is the uinput keyboard's. */
export async function uinputLayout(ipc: HyprlandIpc, socket: string): Promise<Layout> {
  const { devices, keymapFile } = await ipc.ask("devices", "keymapFile");
  const ours = devices.keyboards.find(({ name }) => isOurDevice(name));
  if (!ours) return new Layout(await seatKeymap(socket), noLocks);
  const { rules, model, layout, variant, options, active_layout_index: group, capsLock, numLock } = ours;
  // A keymap from a file is every keyboard's, and so the seat's.
  const keymap = keymapFile ? await seatKeymap(socket) : Keymap.of({ rules, model, layout, variant, options });
  return new Layout(keymap, { group, capsLock, numLock });
}
