import type { Desktop } from "./desktop.js";
import type { DesktopAddress } from "./discovery/address.js";

export async function openDesktop({ kind, env }: DesktopAddress): Promise<Desktop> {
  switch (kind) {
    case "hyprland":
      return (await import("./hyprland/index.js")).openHyprland(env);
    case "gnome":
      return (await import("./gnome/index.js")).openGnome(env);
    case "sway":
      return (await import("./sway/index.js")).openSway(env);
    case "x11":
      return (await import("./x11/index.js")).openX11(env);
    case "bare":
      return (await import("./bare/index.js")).openBare(env);
  }
}
