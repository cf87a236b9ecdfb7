import { bottom, fromEdges, right } from "../../geometry/rect.js";
import type { Rect } from "../../geometry/spaces.js";
import type { Monitor, Scene, Surface } from "../desktop.js";
import { panelSurface } from "../windows/panel.js";
import { descendants, type SwayNode } from "./tree.js";

/** sway's scene graph, from the top. */
const levels = ["overFullscreen", "fullscreen", "bar", "floating", "tiled", "hidden"] as const;
type Level = (typeof levels)[number];

interface Stacked {
  readonly level: Level;
  readonly surface: Surface;
}

/** sway names its turns clockwise, and Wayland numbers them the other way. */
const transforms = ["normal", "270", "180", "90", "flipped", "flipped-270", "flipped-180", "flipped-90"];

/** `overlays` names what may lie anywhere over the windows. The tree has neither that nor the `grab`. */
export function sceneOfTree(root: SwayNode, overlays: readonly string[] = [], grab: string | null = null): Scene {
  const all = descendants(root);
  // The order of floating windows on different outputs is not given; the last to be focused was raised last.
  const recency = (output: SwayNode): number => (root.focus.includes(output.id) ? root.focus.indexOf(output.id) : 1e3);
  const stacked = root.nodes
    .toSorted((a, b) => recency(a) - recency(b))
    .flatMap((output) => [...barsOf(output), ...output.nodes.flatMap((workspace) => windowsOf(workspace, all))]);
  const monitors = root.nodes.filter((output) => output.scale !== undefined).map(monitorOf);
  return {
    monitors,
    surfaces: [
      ...overlays.flatMap((name) => monitors.map((monitor) => overlayOf(name, monitor))),
      ...levels.flatMap((level) => stacked.filter((each) => each.level === level).map((each) => each.surface)),
    ],
    pointer: null,
    grab,
  };
}

function overlayOf(name: string, monitor: Monitor): Surface {
  return { ...panelSurface(`${name}-${monitor.name}`, name, monitor.bounds), mayPassInput: true };
}

function monitorOf(output: SwayNode): Monitor {
  return {
    name: output.name ?? "",
    bounds: output.rect,
    scale: Math.round((output.scale ?? 1) * 120) / 120,
    transform: Math.max(0, transforms.indexOf(output.transform ?? "normal")),
  };
}

function windowsOf(workspace: SwayNode, all: readonly SwayNode[]): Stacked[] {
  // A workspace always claims to be full screen.
  const hasFullscreen = descendants(workspace).some((node) => node !== workspace && node.fullscreen_mode);
  const name = workspace.name === "__i3_scratch" ? null : workspace.name;

  const visit = (node: SwayNode, parent: SwayNode, inherited: Level): Stacked[] => {
    const level = node.fullscreen_mode ? "fullscreen" : inherited;
    const frame = frameOf(node, parent);
    if (node.shell !== undefined) {
      return [{ level: node.visible ? level : "hidden", surface: surfaceOf(node, frame, name, all) }];
    }
    const children = node.nodes.flatMap((child) => visit(child, node, level));
    if (node.type !== "floating_con" || children.every((child) => child.level === "hidden")) return children;
    // The tabs of a floating group belong to no window, but cover what lies below.
    return [...children, { level, surface: panelSurface(String(node.id), "sway", frame.bounds) }];
  };
  return [
    ...workspace.floating_nodes
      .toReversed()
      .flatMap((node) => visit(node, workspace, hasFullscreen ? "overFullscreen" : "floating")),
    ...workspace.nodes.flatMap((node) => visit(node, workspace, "tiled")),
  ];
}

type Frame = Pick<Surface, "bounds" | "content">;

/** A node's `rect` has its borders but not its title bar. */
function frameOf({ type, rect, deco_rect: title, window_rect: inner }: SwayNode, parent: SwayNode): Frame {
  const floating = type === "floating_con";
  const titles = title.height * (parent.layout === "stacked" && !floating ? parent.nodes.length : 1);
  // On a stacked workspace, sway takes one title bar for each floating window off the `rect` of every one.
  const top = floating && titles > 0 ? parent.rect.y + title.y : rect.y - titles;
  return {
    bounds: fromEdges(rect.x, top, right(rect), bottom(rect)),
    content: { ...inner, x: rect.x + inner.x, y: top + (titles > 0 ? titles : inner.y) },
  };
}

function surfaceOf(node: SwayNode, frame: Frame, workspace: string | null, all: readonly SwayNode[]): Surface {
  const transientFor = node.window_properties?.transient_for;
  const parent = transientFor ? all.find((other) => other.window === transientFor) : undefined;
  return {
    id: String(node.id),
    kind: "window",
    title: node.name ?? "",
    app: node.app_id ?? node.window_properties?.class ?? "",
    pid: node.pid !== undefined && node.pid > 0 ? node.pid : null,
    ...frame,
    buffer: null,
    firstSize: node.geometry,
    protocol: node.shell === "xwayland" ? "x11" : "wayland",
    parent: parent ? String(parent.id) : null,
    modal: null,
    workspace,
    focused: node.focused,
    visible: node.visible ?? false,
    moving: false,
    ...(node.window_properties?.window_type === "splash" && { splash: true }),
  };
}

/** sway lists no layers, but a bar shows as an edge of the output that the workspace leaves free. */
function barsOf(output: SwayNode): Stacked[] {
  const inner = output.nodes.find((workspace) => workspace.name === output.current_workspace)?.rect;
  if (!inner) return [];
  const outer = output.rect;
  // Gaps take the same from every edge.
  const gap = Math.max(
    0,
    Math.min(inner.x - outer.x, inner.y - outer.y, right(outer) - right(inner), bottom(outer) - bottom(inner)),
  );
  const edges: Record<string, Rect<"layout">> = {
    top: fromEdges(outer.x, outer.y, right(outer), inner.y - gap),
    bottom: fromEdges(outer.x, bottom(inner) + gap, right(outer), bottom(outer)),
    left: fromEdges(outer.x, outer.y, inner.x - gap, bottom(outer)),
    right: fromEdges(right(inner) + gap, outer.y, right(outer), bottom(outer)),
  };
  return Object.entries(edges)
    .filter(([, bounds]) => bounds.width > 0 && bounds.height > 0)
    .map(([edge, bounds]) => ({ level: "bar", surface: panelSurface(`${output.id}-${edge}`, "bar", bounds) }));
}
