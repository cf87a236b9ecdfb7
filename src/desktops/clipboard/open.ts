import type { SelectionAccess, SelectionAddress } from "./access.js";

export async function openSelection({ protocol, env, selection }: SelectionAddress): Promise<SelectionAccess> {
  return protocol === "x11"
    ? (await import("./x11.js")).X11Selection.open(env, selection)
    : (await import("./wayland.js")).WaylandSelection.open(env, selection);
}
