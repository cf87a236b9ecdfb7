import { ringNamespace } from "../cursor/layer-ring.js";

export interface LayerQuirk {
  /** `passes`: its input region is empty. `grabs`: it holds the keyboard, and Hyprland then gives it every click. */
  readonly input: "passes" | "grabs";
  readonly seenIn: string;
}

const omarchy = "Omarchy 4 (source of 2026-07-23)";

/** Hyprland tells neither a layer's input region nor its hold on the keyboard, so both go by its namespace. */
export const layerQuirks: ReadonlyMap<string, LayerQuirk> = new Map([
  ["omarchy-osd", { input: "passes", seenIn: omarchy }],
  ["omarchy-bar-drag-ghost", { input: "passes", seenIn: omarchy }],
  ["omarchy-bar-move-ghost", { input: "passes", seenIn: omarchy }],
  ["omarchy-menu", { input: "grabs", seenIn: omarchy }],
  ["omarchy-clipboard", { input: "grabs", seenIn: omarchy }],
  ["omarchy-emojis", { input: "grabs", seenIn: omarchy }],
  ["omarchy-polkit", { input: "grabs", seenIn: omarchy }],
  ["omarchy-reminders", { input: "grabs", seenIn: omarchy }],
  ["omarchy-keyboard-panel", { input: "grabs", seenIn: omarchy }],
  ["omarchy-image-selector", { input: "grabs", seenIn: omarchy }],
  ["omarchy-lock-preview", { input: "grabs", seenIn: omarchy }],
  [ringNamespace, { input: "passes", seenIn: "truepoint" }],
  ["launcher", { input: "grabs", seenIn: "fuzzel 1.12" }],
]);
