import type { Scene, Surface } from "../desktops/desktop.js";
import { intersect, subtract } from "../geometry/rect.js";

/**
 * The scene as a window's own picture shows it: that window is in view, and nothing lies over it. It serves to find and
 * place controls. No input may be aimed by it, and no picture of the screen blanked.
 */
export function withWindowLifted(scene: Scene, window: Surface): Scene {
  const { monitors, surfaces } = scene;
  const { bounds } = window;
  const isOnScreen =
    subtract(
      bounds,
      monitors.map((monitor) => monitor.bounds),
    ).length === 0;
  const scale = (monitors.find((monitor) => intersect(monitor.bounds, bounds)) ?? monitors[0])?.scale ?? 1;
  return {
    ...scene,
    monitors: isOnScreen ? monitors : [...monitors, { name: `window ${window.id}`, bounds, scale, transform: 0 }],
    surfaces: [
      { ...window, visible: true, lifted: { wasVisible: window.visible } },
      ...surfaces.filter((each) => each !== window),
    ],
  };
}
