import type { SelectionAccess, SelectionAddress } from "./access.js";

// The clipboard is reached by the data-control protocol on Hyprland and sway, and by X selections on X11 and GNOME.

export async function openSelection({ protocol, env, selection }: SelectionAddress): Promise<SelectionAccess> {
  return protocol === "x11"
    ? (await import("./x11.js")).X11Selection.open(env, selection)
    : (await import("./wayland.js")).WaylandSelection.open(env, selection);
}
