import type { DesktopName } from "../../../scripts/lab/index.js";
import type { WitnessOptions } from "../../witness/launch.js";
import type { Toolkit } from "../../witness/spec.js";
import type { Bench } from "./bench.js";

/** A row that runs on each of its desktops, once for each of its toolkits. */
export interface Scenario {
  name: string;
  desktops: readonly DesktopName[];
  toolkits: readonly Toolkit[];
  /** The toolkits on Hyprland, if fewer: each run there takes half a minute. */
  onHyprland?: readonly Toolkit[];
  /** How its witness is started. */
  launch?: WitnessOptions;
  /** The monitor's scale, where it matters. */
  scale?: number;
  /** The allowed actions that it compares with a raw click: their roles, by the name of the profile. */
  proves?: Record<string, readonly string[]>;
  run(bench: Bench, toolkit: Toolkit): Promise<void>;
}

export function runsOn(row: Scenario, desktop: DesktopName, toolkit: Toolkit) {
  const toolkits = (desktop === "hyprland" && row.onHyprland) || row.toolkits;
  return row.desktops.includes(desktop) && toolkits.includes(toolkit);
}

/** Hyprland stays at one scale where it can, since a change takes it a quarter of a minute. */
export const scaleOf = (row: Scenario, desktop: DesktopName) => row.scale ?? (desktop === "hyprland" ? 1.25 : 1);

export const containers = ["sway", "gnome", "kde", "x11", "x11-composited"] as const;
export const everywhere = [...containers, "hyprland"] as const;
export const wayland = ["sway", "gnome", "kde", "hyprland"] as const;

/** The input channel that each desktop of the lab gets. */
export const channels = {
  sway: "virtual-pointer",
  gnome: "gnome-shell",
  kde: "eis",
  x11: "xtest",
  "x11-composited": "xtest",
  hyprland: "uinput",
};

export const native = ["gtk3", "gtk4", "qt"] as const;
export const mainToolkits = [...native, "chromium"] as const;
export const browsers = ["chromium", "firefox"] as const;
export const showsPages = (toolkit: Toolkit) => /^(chromium|firefox|webkit)/.test(toolkit);
export const allToolkits = [...mainToolkits, "firefox"] as const;
