import { join } from "node:path";
import type { Variables } from "../discovery/address.js";

/** The folder of one running Hyprland's sockets and lock file. */
export function instanceFolder(env: Variables): string {
  return join(env.XDG_RUNTIME_DIR ?? "", "hypr", env.HYPRLAND_INSTANCE_SIGNATURE ?? "");
}
