import type { Program } from "../../installer/program.js";
import { grim } from "../programs.js";

const everywhere = (name: string): Program["packages"] => ({ pacman: name, apt: name, dnf: name });

export const xwayland: Program = {
  name: "Xwayland",
  purpose: "X11 apps",
  packages: { pacman: "xorg-xwayland", apt: "xwayland", dnf: "xorg-x11-server-Xwayland" },
};

export const wayvnc: Program = { name: "wayvnc", purpose: "the live view", packages: everywhere("wayvnc") };

/** What a desktop of the agent's own needs. It does not start without the essential ones. */
export const ownDesktopPrograms: readonly Program[] = [
  { name: "sway", purpose: "the desktop", essential: true, packages: everywhere("sway") },
  {
    name: "dbus-daemon",
    purpose: "its buses",
    essential: true,
    packages: { pacman: "dbus", apt: "dbus", dnf: "dbus-daemon" },
  },
  {
    name: "org.a11y.Bus.service",
    purpose: "controls",
    essential: true,
    packages: everywhere("at-spi2-core"),
  },
  grim,
  { name: "gio", purpose: "opening apps", packages: { pacman: "glib2", apt: "libglib2.0-bin", dnf: "glib2" } },
  xwayland,
  wayvnc,
];
