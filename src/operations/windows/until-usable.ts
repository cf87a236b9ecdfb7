import { filterAsync } from "../../base/async.js";
import { TruepointError } from "../../contract/errors.js";
import type { Warning } from "../../contract/results/common.js";
import type { Entry } from "../../desktops/apps/entries.js";
import type { Surface } from "../../desktops/desktop.js";
import { listed, surfaceIn } from "../../desktops/scene.js";
import { isPermitted } from "../../policy/access.js";
import { gapReport, isPartial } from "../../targeting/query/gaps.js";
import { permitted } from "../../targeting/query/scope.js";
import { readSurfaces } from "../../targeting/query/search.js";
import type { SceneCache } from "../../targeting/scene-cache.js";
import type { Context } from "../context.js";
import { Unmet, until } from "../targets/waiting.js";
import { isSplash, isUsable } from "./splash.js";
import type { Outcome } from "./window-result.js";

type Opened = Outcome & { readonly window: Surface };

/** An app that has come to rest is taken to have no more to show after this long. Some register their tree late. */
const quietMs = 2000;
/** How long an app is given to come to rest. A video player never does. */
const busyMs = 4000;
/** The same before any window is taken, since an app that is still busy may be about to put a dialog over it. */
const settleMs = 1500;

/**
 * Waits for a window of an app that was just launched, which has something to work in it. With `hasDocument`, that may
 * be a window that was open before, and has taken a new title for a new tab.
 */
export function untilUsable(first: Context, entry: Entry, hasDocument: boolean): Promise<[Opened, Context]> {
  const { apps, idleness, progress } = first.services;
  const before = first.cache.scene;
  // One process may serve several entries, and give a dialog the class of none of them.
  const isIts = (window: Surface, { windows }: SceneCache): boolean =>
    apps.comesFrom(entry, window) ||
    windows.some((each) => each.pid !== null && each.pid === window.pid && apps.runs(entry, each));
  const isNews = (window: Surface): boolean => {
    const old = surfaceIn(before, window);
    return !old || (hasDocument && old.title !== window.title);
  };

  const settled = new Set<string>();
  const restedAt = new Map<string, number>();
  async function hasRested(window: Surface): Promise<boolean> {
    if (!restedAt.has(window.id)) {
      await idleness.until([window], Math.min(busyMs, progress.remainingMs));
      restedAt.set(window.id, performance.now());
    }
    return progress.remainingMs === 0 || performance.now() >= (restedAt.get(window.id) ?? 0) + quietMs;
  }
  const unmet = (lastObserved: string): Unmet =>
    new Unmet(
      () =>
        new TruepointError("timeout", `${entry.id} was started, but was not ready after ${progress.timeoutMs} ms.`, {
          fix: "Take a screenshot, or wait longer with `wait window`.",
          condition: `${entry.id} has a window with controls`,
          lastObserved,
        }),
    );

  return until(first, async ({ cache }): Promise<Opened | Unmet> => {
    const news = permitted(
      cache,
      cache.windows.filter((each) => isNews(each) && isIts(each, cache)),
    );
    const shown = await filterAsync(news, async (each) => !(await isSplash(cache, each)));
    const window = shown.find(({ focused }) => focused) ?? shown[0];
    if (!window && news.length > 0) return unmet("It shows only its splash screen.");
    if (!window) {
      // An app that shows the document already may change nothing.
      const old = cache.windows.find((each) => hasDocument && isPermitted(each) && apps.comesFrom(entry, each));
      if (old && !(await isSplash(cache, old)) && (await hasRested(old))) return { window: old, seen: null };
      return unmet(
        `New windows: ${listed(cache.windows.filter((each) => !surfaceIn(before, each) && isPermitted(each)))}`,
      );
    }

    if (!settled.has(window.id) && progress.remainingMs > settleMs) {
      settled.add(window.id);
      await idleness.until([window], settleMs);
      return unmet("It has a window, and is still busy.");
    }
    const { usable, answers, warnings } = await contentsOf(cache, window);
    if (!answers) return unmet("It has a window, but does not answer.");
    if (!(usable && window.visible && !window.moving) && !(await hasRested(window)))
      return unmet("It has a window, but no controls yet.");
    return {
      window,
      seen: `window ${window.id} ${surfaceIn(before, window) ? "has a new title" : "opened"}`,
      warnings,
    };
  });
}

async function contentsOf(
  cache: SceneCache,
  window: Surface,
): Promise<{ usable: boolean; answers: boolean; warnings: Warning[] }> {
  const { nodes, gaps } = await readSurfaces(cache, [window], {
    modalPolicy: "all",
    extent: "glance",
    derive: async () => null,
  }).catch((error: unknown) => {
    if (!(error instanceof TruepointError) || error.kind !== "accessibility_not_enabled") throw error;
    return { nodes: [], gaps: [{ kind: "no_tree" as const, window, message: error.message }] };
  });
  const { unresponsive, warnings } = gapReport(gaps.filter((gap) => nodes.length === 0 || !isPartial(gap)));
  const roles = await Promise.all(nodes.map((element) => element.role()));
  return { usable: roles.some(isUsable), answers: unresponsive.length === 0, warnings };
}
