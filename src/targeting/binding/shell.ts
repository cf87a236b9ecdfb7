import type { Node } from "../../accessibility/node.js";
import { isTimeout } from "../../accessibility/peer.js";
import { Memo } from "../../base/memo.js";
import type { ShellKind } from "../../contract/shell.js";
import type { Surface } from "../../desktops/desktop.js";
import { sameRect, sameSize } from "../../geometry/rect.js";
import type { SceneCache } from "../scene-cache.js";
import type { Frame, TopLevel } from "../tree/element.js";
import { bind, type Unbound } from "./bind.js";
import { topLevels } from "./top-levels.js";

/** No desktop says what a surface is for, so it goes by the name: a layer's namespace, a class, or an actor's name. */
const kindsByName: readonly [RegExp, ShellKind][] = [
  [/notif|mako|dunst|swaync|messagetray|osd/i, "notification"],
  [/launcher|krunner|fuzzel|walker|[wr]ofi|overview|omarchy-menu/i, "launcher"],
  [/dialog|polkit|prompt/i, "dialog"],
  [/menu|popup|boxpointer/i, "menu"],
  [/dock|dash|plank/i, "dock"],
  [/panel|bar|tint2/i, "panel"],
  [/desktop|background|wallpaper|swaybg|hyprpaper/i, "desktop"],
];
/** A strip this many times as long as it is thick is a panel, whatever its name. */
const strip = 8;
/** How deep in GNOME Shell's stage its panels and menus lie. */
const stageDepth = 8;

export function shellKindOf({ kind, app, bounds: { width, height } }: Surface): ShellKind {
  if (kind === "popup") return "menu";
  const named = kindsByName.find(([name]) => name.test(app))?.[1];
  return named ?? (Math.max(width / height, height / width) >= strip ? "panel" : "other");
}

/** What is on screen besides windows, topmost first. */
export function shellSurfaces({ scene }: SceneCache): Surface[] {
  return scene.surfaces.filter(({ kind, visible }) => kind !== "window" && visible);
}

const panels = new Memo<string, Promise<Frame | Unbound>>();

/** The accessible frame of a window, or of a part of the shell. */
export function frameOf(cache: SceneCache, surface: Surface): Promise<Frame | Unbound> {
  return surface.kind === "panel"
    ? panels.get(cache, surface.id, () => bindPanel(cache, surface))
    : bind(cache, surface);
}

async function bindPanel(cache: SceneCache, panel: Surface): Promise<Frame | Unbound> {
  cache.services.gate.access.require(panel);
  const apps = await cache.applications();
  const found = await Promise.all(
    apps.map(async (app) => {
      const pid = await app.peer.pid();
      const mayOwn = panel.pid === null ? !cache.windows.some((window) => window.pid === pid) : pid === panel.pid;
      if (!mayOwn) return [];
      try {
        const isShell = (await app.identity()).name === "gnome-shell";
        const tops = await topLevels(cache, app);
        if (!isShell) return tops.filter(({ size }) => size && sameSize(size, panel.content, 2));
        return (await Promise.all(tops.map((stage) => partOfStage(stage, panel)))).flat();
      } catch (error) {
        if (isTimeout(error) && panel.pid === null) return [];
        throw error;
      }
    }),
  );
  const [top, twin] = found.flat();
  if (!top || twin) return top ? "ambiguous_window" : "no_tree";
  return { ...top, toolkit: top.appToolkit, cache, window: panel, family: new Map([[panel, top]]) };
}

/** GNOME Shell is one tree for the whole screen, in which a panel is the node that has the panel's box. */
async function partOfStage(stage: TopLevel, { bounds: { x, y, width, height } }: Surface): Promise<TopLevel[]> {
  async function search(node: Node, depth: number): Promise<Node[]> {
    const [states, extents] = await Promise.all([node.states(), node.extents("window")]);
    if (depth > 0 && !states.has("showing")) return [];
    if (depth > 0 && extents && sameRect(extents, { x, y, width, height }, 2) && (await node.childCount()) > 0)
      return [node];
    const children = depth < stageDepth ? await node.children() : [];
    return (await Promise.all(children.map((child) => search(child, depth + 1)))).flat();
  }
  const node = (await search(stage.node, 0)).at(-1);
  return node ? [{ ...stage, node, id: node.id }] : [];
}
