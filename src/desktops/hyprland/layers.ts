import { bottom, fromEdges, intersect, right } from "../../geometry/rect.js";
import type { Surface } from "../desktop.js";
import { panelSurface } from "../panel.js";
import { layerQuirks } from "./layer-quirks.js";
import { monitorOf } from "./monitors.js";
import type { Answers, HyprlandMonitor, Layer } from "./replies.js";

export const layerLevels = { background: 0, bottom: 1, top: 2, overlay: 3 } as const;

/** One level of one monitor, from the top. */
export function panelsOf(
  layers: Answers["layers"],
  monitor: HyprlandMonitor,
  level: number,
  fullscreen: boolean,
): Surface[] {
  return (layers[monitor.name]?.levels[level] ?? [])
    .filter(takesClicks)
    .toReversed()
    .map((layer) => {
      const bounds = { x: layer.x, y: layer.y, width: layer.w, height: layer.h };
      const panel = { ...panelSurface(layer.address, layer.namespace, bounds), pid: layer.pid ?? null };
      if (!fullscreen || level === layerLevels.overlay) return panel;
      // A top layer stays above a full-screen window only if it opened later, which a bar has not.
      const above = level === layerLevels.top && (layer.alpha === undefined ? !isBar(panel, monitor) : layer.alpha > 0);
      return { ...panel, visible: above };
    });
}

function takesClicks(layer: Layer): boolean {
  // One that has closed is listed, without a pid, until it has faded out.
  return layer.w > 0 && layer.h > 0 && layer.pid !== -1 && layerQuirks.get(layer.namespace)?.input !== "passes";
}

function isBar(panel: Surface, monitor: HyprlandMonitor): boolean {
  const { bounds } = monitorOf(monitor);
  const [west, north, east, south] = monitor.reserved;
  const free = fromEdges<"layout">(bounds.x + west, bounds.y + north, right(bounds) - east, bottom(bounds) - south);
  return intersect(free, panel.bounds) === null;
}
