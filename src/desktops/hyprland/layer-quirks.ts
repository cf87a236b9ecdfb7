import { ringNamespace } from "../wayland/layer-ring.js";

export interface LayerQuirk {
  /**
   * `passes`: its input region is empty. `partly`: it takes clicks in places, and never the keyboard. `grabs`: it holds
   * the keyboard while it is open.
   */
  readonly input: "passes" | "partly" | "grabs";
  readonly seenIn: string;
}

const omarchy = "Omarchy 4 (source of 2026-07-23)";

/** By namespace. Hyprland never tells a layer's input region, and its hold on the keyboard only under a Lua config. */
export const layerQuirks: ReadonlyMap<string, LayerQuirk> = new Map([
  ["omarchy-osd", { input: "passes", seenIn: omarchy }],
  ["omarchy-bar-drag-ghost", { input: "passes", seenIn: omarchy }],
  ["omarchy-bar-move-ghost", { input: "passes", seenIn: omarchy }],
  ["omarchy-notifications", { input: "partly", seenIn: omarchy }],
  ["omarchy-menu", { input: "grabs", seenIn: omarchy }],
  ["omarchy-clipboard", { input: "grabs", seenIn: omarchy }],
  ["omarchy-emojis", { input: "grabs", seenIn: omarchy }],
  ["omarchy-polkit", { input: "grabs", seenIn: omarchy }],
  ["omarchy-reminders", { input: "grabs", seenIn: omarchy }],
  ["omarchy-keyboard-panel", { input: "grabs", seenIn: omarchy }],
  ["omarchy-image-selector", { input: "grabs", seenIn: omarchy }],
  ["omarchy-lock-preview", { input: "grabs", seenIn: omarchy }],
  [ringNamespace, { input: "passes", seenIn: "truepoint" }],
  ["launcher", { input: "grabs", seenIn: "fuzzel 1.12, and tofi's source" }],
  ["walker", { input: "grabs", seenIn: "the source of Walker" }],
  ["rofi", { input: "grabs", seenIn: "the source of rofi" }],
  ["wofi", { input: "grabs", seenIn: "the source of wofi" }],
  ["anyrun", { input: "grabs", seenIn: "the source of Anyrun" }],
  ["menu", { input: "grabs", seenIn: "the source of bemenu and wmenu" }],
  ["hyprlauncher", { input: "grabs", seenIn: "the source of hyprlauncher" }],
  ["vicinae", { input: "grabs", seenIn: "the source of Vicinae" }],
  ["logout_dialog", { input: "grabs", seenIn: "the source of wlogout" }],
  ["selection", { input: "grabs", seenIn: "the source of slurp" }],
  ["hyprpicker", { input: "grabs", seenIn: "the source of hyprpicker" }],
  ["wayprompt", { input: "grabs", seenIn: "the source of wayprompt" }],
  ["swaync-control-center", { input: "grabs", seenIn: "the source of swaync" }],
]);
