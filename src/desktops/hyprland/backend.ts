import { join } from "node:path";
import { listFolder, readText } from "../../base/files.js";
import type { Backend, Identity, WaylandSocket } from "../backend.js";
import { isListening, waylandSocket } from "../discovery/sockets.js";
import { grim, libxkbcommon } from "../programs.js";
import { waylandSession } from "../wayland/session.js";

export const hyprland: Backend = {
  kind: "hyprland",
  detection: {
    identify,
    variable: {
      name: "HYPRLAND_INSTANCE_SIGNATURE",
      find: async (value, compositors) =>
        compositors.find(({ env }) => env.HYPRLAND_INSTANCE_SIGNATURE === value) ?? null,
    },
  },
  session: waylandSession(),
  programs: [grim, libxkbcommon],
  open: async (env) => (await import("./index.js")).openHyprland(env),
  loadSetup: async () => (await import("./setup.js")).hyprlandSetup,
};

async function identify({ path, runtime }: WaylandSocket): Promise<Identity | null> {
  for (const signature of listFolder(join(runtime, "hypr"))) {
    const folder = join(runtime, "hypr", signature);
    const [pid, display] = (readText(join(folder, "hyprland.lock")) ?? "").split("\n");
    // The event socket is probed because a silent connection to the request socket stalls the compositor.
    if (display && waylandSocket(runtime, display) === path && (await isListening(join(folder, ".socket2.sock")))) {
      return { pid: Number(pid), env: { HYPRLAND_INSTANCE_SIGNATURE: signature } };
    }
  }
  return null;
}
