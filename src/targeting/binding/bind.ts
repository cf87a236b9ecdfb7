import type { Application } from "../../accessibility/application.js";
import { isTimeout } from "../../accessibility/peer.js";
import { Memo } from "../../base/memo.js";
import type { Surface } from "../../desktops/desktop.js";
import { denialOf } from "../../policy/access.js";
import { usualScales } from "../placement/calibrate.js";
import type { SceneCache } from "../scene-cache.js";
import type { Frame, TopLevel } from "../tree/element.js";
import { toolkitAt } from "./choose-toolkit.js";
import { pair } from "./pairing.js";
import { topLevels } from "./top-levels.js";

export type Unbound = "no_tree" | "ambiguous_window";

const families = new Memo<number | null, Promise<Frame["family"]>>();

/** The way to a window's controls. Fails when it is off limits, the bus is not there, or the app does not answer. */
export async function bind(cache: SceneCache, window: Surface): Promise<Frame | Unbound> {
  cache.services.gate.access.require(window);
  const frame = await bindForPopups(cache, window);
  return typeof frame === "string"
    ? frame
    : { ...frame, toolkit: await toolkitAt(frame.node, frame.appToolkit, frame.app) };
}

/** The same for any window, but only to learn where its popups are. Nothing of it may be given out. */
export async function bindForPopups(cache: SceneCache, window: Surface): Promise<Frame | Unbound> {
  const family = await families.get(cache, window.pid, () => pairFamily(cache, window.pid));
  const frame = family.get(window);
  if (frame === "tie") return "ambiguous_window";
  return frame ? { ...frame, toolkit: frame.appToolkit, cache, window, family } : "no_tree";
}

async function pairFamily(cache: SceneCache, pid: number | null): Promise<Map<Surface, TopLevel | "tie">> {
  const apps = await cache.applications();
  const pids = await Promise.all(apps.map((app) => app.peer.pid()));
  const direct = apps.filter((_, index) => pid !== null && pids[index] === pid);
  const { own, unowned } = direct.length > 0 ? { own: direct, unowned: [] } : proxiesFor(cache, pid, apps, pids);
  const frames =
    own.length > 0
      ? await Promise.all(own.map((app) => topLevels(cache, app)))
      : await Promise.all(unowned.map((app) => topLevels(cache, app).catch(noneIfFrozen)));

  const { pairedFrames } = cache.services;
  const windows = cache.windows.filter((window) => window.pid === pid);
  if (cache.scene.placeless) {
    return new Map(
      windows.flatMap((window) => {
        const frame = window.frame === null ? "tie" : frames.flat().find(({ id }) => id === window.frame);
        return frame ? [[window, frame]] : [];
      }),
    );
  }
  const pairs = pair(windows, frames.flat(), {
    samePid: own.length > 0,
    title: trueTitleOf,
    scales: (window) => usualScales(window, cache.scene.monitors),
    remembered: (window) => pairedFrames.get(window.id),
  });
  // Only the app's own word that a frame is active is sure enough to outlast the evidence.
  for (const [window, frame] of pairs) {
    if (frame !== "tie" && window.focused && frame.active) pairedFrames.set(window.id, frame.id);
  }
  return pairs;
}

/**
 * A sandboxed app reaches the bus through a proxy, whose pid no window has. A proxy is the process's `own` if the two share
 * a sandbox in which no other process has a window. It is `unowned` if it may be the process's.
 */
function proxiesFor(
  { windows, services }: SceneCache,
  pid: number | null,
  apps: readonly Application[],
  pids: readonly (number | null)[],
): { own: Application[]; unowned: Application[] } {
  const sandbox = services.apps.sandboxOf(pid);
  const others = windows.flatMap((window) => (window.pid === pid ? [] : (services.apps.sandboxOf(window.pid) ?? [])));
  const proxies = apps.flatMap((app, index) =>
    windows.some((window) => window.pid === pids[index])
      ? []
      : { app, its: services.apps.sandboxOf(pids[index] ?? null) },
  );
  const isOwn = (its: string | null): boolean => its !== null && its === sandbox && !others.includes(its);
  const mayBe = (its: string | null): boolean => its === null || its === sandbox || !others.includes(its);
  return {
    own: proxies.filter(({ its }) => isOwn(its)).map(({ app }) => app),
    unowned: proxies.filter(({ its }) => mayBe(its)).map(({ app }) => app),
  };
}

/** Without it, the frame of a denied web app could be taken for that of another window of its browser. */
export const trueTitleOf = (window: Surface): string => denialOf(window)?.title ?? window.title;

function noneIfFrozen(error: unknown): TopLevel[] {
  if (isTimeout(error)) return [];
  throw error;
}
