import type { Scene, Surface } from "../desktop.js";

const isScreensaver = ({ kind, app }: Surface): boolean => kind === "window" && app === "org.omarchy.screensaver";

/**
 * Omarchy's screensaver is a terminal that fills each monitor. It ignores the pointer, and ends at any key, which it
 * swallows. So it is a part of the desktop that holds all input, and no app's window.
 */
export function withScreensaver(scene: Scene): Scene {
  const isOn = scene.grab === null && scene.surfaces.some((each) => isScreensaver(each) && each.focused);
  return {
    ...scene,
    surfaces: scene.surfaces.map((each) => (isScreensaver(each) ? { ...each, kind: "panel", focused: false } : each)),
    ...(isOn && { grab: "the screensaver", screensaver: true }),
  };
}
