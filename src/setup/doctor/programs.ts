import koffi from "koffi";
import type { DesktopKind } from "../../desktops/desktop.js";
import type { Host } from "../../installer/host.js";
import { type Check, fail, ok, warn } from "../../installer/check.js";

interface Need {
  readonly name: string;
  readonly purpose: string;
  readonly on: readonly DesktopKind[];
  readonly packages: Record<(typeof managers)[number], string>;
}

const managers = ["pacman", "apt", "dnf"] as const;
const everywhere = (name: string): Need["packages"] => ({ pacman: name, apt: name, dnf: name });

/** omarchy-setup.sh installs the same. */
const needs: readonly Need[] = [
  { name: "grim", purpose: "screenshots", on: ["hyprland", "sway"], packages: everywhere("grim") },
  {
    name: "xkbcomp",
    purpose: "the keyboard's layout",
    on: ["x11"],
    packages: { pacman: "xorg-xkbcomp", apt: "x11-xkb-utils", dnf: "xkbcomp" },
  },
  {
    name: "libxkbcommon.so.0",
    purpose: "keys",
    on: ["hyprland", "sway", "gnome", "x11"],
    packages: { pacman: "libxkbcommon", apt: "libxkbcommon0", dnf: "libxkbcommon" },
  },
];

export function checkPrograms(host: Host, kind: DesktopKind): Check {
  const needed = needs.filter(({ on }) => on.includes(kind));
  const missing = needed.filter(({ name }) => !(name.includes(".so") ? loads(name) : host.which(name)));
  if (missing.length === 0) return ok("programs", `Found ${needed.map(({ name }) => name).join(", ")}.`);

  const manager = managers.find((name) => host.which(name));
  const packages = missing.map((need) => need.packages[manager ?? "pacman"]).join(" ");
  const verb = manager === "pacman" ? "-S" : "install";
  return (missing.some(({ name }) => name === "grim") ? fail : warn)(
    "programs",
    `Missing: ${missing.map(({ name, purpose }) => `${name} (for ${purpose})`).join(", ")}.`,
    manager ? `Run \`sudo ${manager} ${verb} ${packages}\`.` : `Install ${packages}.`,
  );
}

function loads(library: string): boolean {
  try {
    koffi.load(library);
    return true;
  } catch {
    return false;
  }
}
