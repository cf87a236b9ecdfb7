import type { Application, Toolkit } from "../../accessibility/application.js";
import type { Node } from "../../accessibility/node.js";
import { isTimeout } from "../../accessibility/peer.js";
import { quirks } from "../../accessibility/quirks.js";
import { publicRole } from "../../accessibility/roles.js";
import type { Surface } from "../../desktops/desktop.js";
import { denialOf } from "../../policy/access.js";
import { bareId } from "./bare.js";
import { usualScales } from "../placement/calibrate.js";
import { type FrameFacts, pair } from "./pairing.js";
import type { SceneCache } from "../scene-cache.js";

/** A showing child of an app's root: a window's frame, a dialog, a popup, or a phantom with nothing on screen. */
export interface TopLevel extends FrameFacts {
  readonly app: Application;
  readonly toolkit: Toolkit;
  readonly node: Node;
}

/** A window's accessible frame. */
export interface Frame extends TopLevel {
  readonly cache: SceneCache;
  readonly window: Surface;
  /** The frame of each window of the same process, or `tie`. */
  readonly family: ReadonlyMap<Surface, TopLevel | "tie">;
}

export type Unbound = "no_tree" | "ambiguous_window";

/** The way to a window's controls. Fails when it is off limits, the bus is not there, or the app does not answer. */
export async function bind(cache: SceneCache, window: Surface): Promise<Frame | Unbound> {
  cache.services.gate.access.require(window);
  return bindForPopups(cache, window);
}

/** The same for any window, but only to learn where its popups are. Nothing of it may be given out. */
export async function bindForPopups(cache: SceneCache, window: Surface): Promise<Frame | Unbound> {
  const family = await cache.once(`family ${window.pid}`, () => pairFamily(cache, window.pid));
  const frame = family.get(window);
  if (frame === "tie") return "ambiguous_window";
  return frame ? { ...frame, cache, window, family } : "no_tree";
}

async function pairFamily(cache: SceneCache, pid: number | null): Promise<Map<Surface, TopLevel | "tie">> {
  const apps = await cache.applications();
  const pids = await Promise.all(apps.map((app) => app.peer.pid()));
  const own = apps.filter((_, index) => pid !== null && pids[index] === pid);
  // A sandboxed app reaches the bus through a proxy, whose pid no window has.
  const strays = apps.filter((_, index) => !cache.windows.some((window) => window.pid === pids[index]));
  const frames =
    own.length > 0
      ? await Promise.all(own.map((app) => topLevels(cache, app)))
      : await Promise.all(strays.map((app) => topLevels(cache, app).catch(noneIfFrozen)));

  const { memory } = cache.services;
  const windows = cache.windows.filter((window) => window.pid === pid);
  if (cache.scene.placeless) {
    return new Map(
      frames.flat().flatMap((frame) => windows.filter(({ id }) => id === bareId(frame.id)).map((own) => [own, frame])),
    );
  }
  const pairs = pair(windows, frames.flat(), {
    samePid: own.length > 0,
    title: trueTitleOf,
    scales: (window) => usualScales(window, cache.scene.monitors),
    remembered: (window) => memory.frames.get(window.id),
  });
  // Only the app's own word that a frame is active is sure enough to outlast the evidence.
  for (const [window, frame] of pairs) {
    if (frame !== "tie" && window.focused && frame.active) memory.frames.set(window.id, frame.id);
  }
  return pairs;
}

/** Without it, the frame of a denied web app could be taken for that of another window of its browser. */
export const trueTitleOf = (window: Surface): string => denialOf(window)?.title ?? window.title;

function noneIfFrozen(error: unknown): TopLevel[] {
  if (isTimeout(error)) return [];
  throw error;
}

export function topLevels(cache: SceneCache, app: Application): Promise<TopLevel[]> {
  return cache.once(`top levels ${app.peer.name}`, async () => {
    const [{ toolkit }, nodes] = await Promise.all([app.identity(), app.root().children()]);
    if (quirks[toolkit].ownSocket) void app.peer.connectDirectly();
    if (quirks[toolkit].handlersBlock) app.peer.separateCommands();
    const read = nodes.map(async (node): Promise<TopLevel[]> => {
      const [role, name, states, size, onScreen] = await Promise.all([
        node.role(),
        node.name(),
        node.states(),
        node.extents("window"),
        node.extents("screen"),
      ]);
      if (publicRole(role) === "tooltip" || !(states.has("showing") || states.has("visible"))) return [];
      return [{ app, toolkit, node, id: node.id, name, size, onScreen, active: states.has("active") }];
    });
    return (await Promise.all(read)).flat();
  });
}
