import { bottom, fromEdges, intersect, right } from "../../geometry/rect.js";
import type { Rect } from "../../geometry/spaces.js";
import type { Surface } from "../desktop.js";
import { asksForPassword, passwordPromptOf } from "../apps/launchers.js";
import { panelSurface } from "../windows/panel.js";
import { type LayerKeyboards, layerKeyboards } from "./layer-keyboards.js";
import { layerQuirks } from "./layer-quirks.js";
import { monitorOf } from "./monitors.js";
import type { Answers, HyprlandMonitor, Layer, ReplyTo } from "./replies.js";

export const layerLevels = { background: 0, bottom: 1, top: 2, overlay: 3 } as const;

/** Hyprland is asked only while a layer is open that may hold the keyboard, since asking runs Lua in the compositor. */
export function keyboardsOf(
  layers: Answers["layers"],
  monitors: readonly HyprlandMonitor[],
  replyTo: ReplyTo,
): LayerKeyboards {
  const mayHoldKeyboard = (layer: Layer, monitor: HyprlandMonitor): boolean => {
    const quirk = layerQuirks.get(layer.namespace);
    return quirk ? quirk.input === "grabs" : !isBar(layer, monitor);
  };
  const inDoubt = monitors.some((monitor) =>
    [layerLevels.top, layerLevels.overlay].some((level) =>
      layersOf(layers, monitor, level).some((layer) => mayHoldKeyboard(layer, monitor)),
    ),
  );
  return inDoubt ? layerKeyboards(replyTo) : new Map();
}

/** One level of one monitor, from the top. */
export function panelsOf(
  layers: Answers["layers"],
  keyboards: LayerKeyboards,
  monitor: HyprlandMonitor,
  level: number,
  fullscreen: boolean,
): Surface[] {
  return layersOf(layers, monitor, level)
    .toReversed()
    .map((layer) => {
      const panel = { ...panelSurface(layer.address, layer.namespace, boundsOf(layer)), pid: layer.pid ?? null };
      if (level < layerLevels.top) return { ...panel, visible: !fullscreen };
      const bar = isBar(layer, monitor);
      // A top layer stays above a full-screen window only if it opened later, which a bar has not.
      const aboveFullscreen = level === layerLevels.overlay || (layer.alpha === undefined ? !bar : layer.alpha > 0);
      const mayPassInput = !bar && !holdsKeyboard(panel, keyboards);
      return { ...panel, visible: !fullscreen || aboveFullscreen, ...(mayPassInput && { mayPassInput }) };
    });
}

/** What holds the keyboard among the panels above the windows. Where several do, a password prompt is named first. */
export function grabOf(panels: readonly Surface[], keyboards: LayerKeyboards): string | null {
  const holders = panels.filter(
    (panel) => holdsKeyboard(panel, keyboards) && (panel.visible || keyboards.get(panel.id) === "exclusive"),
  );
  const prompt = holders.find(({ pid }) => pid !== null && asksForPassword(pid));
  return prompt ? passwordPromptOf(prompt.app) : (holders[0]?.app ?? null);
}

/** Whether an `onDemand` layer has the keyboard just now is not told. A launcher has it while it is open; a dock has not. */
function holdsKeyboard({ id, app }: Surface, keyboards: LayerKeyboards): boolean {
  const mode = keyboards.get(id);
  return mode === "exclusive" || (mode !== "none" && layerQuirks.get(app)?.input === "grabs");
}

function layersOf(layers: Answers["layers"], monitor: HyprlandMonitor, level: number): Layer[] {
  return (layers[monitor.name]?.levels[level] ?? []).filter(takesClicks);
}

function takesClicks(layer: Layer): boolean {
  // One that has closed is listed, without a pid, until it has faded out.
  return layer.w > 0 && layer.h > 0 && layer.pid !== -1 && layerQuirks.get(layer.namespace)?.input !== "passes";
}

function boundsOf({ x, y, w, h }: Layer): Rect<"layout"> {
  return { x, y, width: w, height: h };
}

function isBar(layer: Layer, monitor: HyprlandMonitor): boolean {
  const { bounds } = monitorOf(monitor);
  const [west, north, east, south] = monitor.reserved;
  const free = fromEdges<"layout">(bounds.x + west, bounds.y + north, right(bounds) - east, bottom(bounds) - south);
  return intersect(free, boundsOf(layer)) === null;
}
