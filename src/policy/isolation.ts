import type { Warning } from "../contract/results/common.js";
import type { Scene, Surface } from "../desktops/desktop.js";
import { isSolid } from "../desktops/scene.js";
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

/** A compositor asks no new frames of a window of which nothing shows, and an app may stop drawing by itself. */
export function staleWarnings(scene: Scene, window: Surface, isPartial: boolean): Warning[] {
  if (isPartial) {
    return [
      { kind: "may_be_stale", message: `Window ${window.id} did not draw what is covered, so parts of it are black.` },
    ];
  }
  const above = scene.surfaces.slice(0, scene.surfaces.indexOf(window)).filter(isSolid);
  const uncovered = subtract(
    window.content,
    above.map(({ bounds }) => bounds),
  );
  const shows = uncovered.some((part) => scene.monitors.some(({ bounds }) => intersect(bounds, part)));
  if (window.visible && shows) return [];
  const message = `Nothing of window ${window.id} is on screen, so its app may have stopped drawing. Check what matters with snapshot or read.`;
  return [{ kind: "may_be_stale", message }];
}
