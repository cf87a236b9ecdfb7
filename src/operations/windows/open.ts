import { TruepointError } from "../../contract/errors.js";
import type { Request } from "../../contract/operations.js";
import type { ActResult } from "../../contract/results/acts.js";
import type { Warning } from "../../contract/results/common.js";
import type { Surface } from "../../desktops/desktop.js";
import { type Entry, hasClassOf } from "../../desktops/apps/entries.js";
import { listed } from "../../desktops/scene.js";
import { isPermitted } from "../../policy/access.js";
import { gapReport, isPartial } from "../../targeting/query/gaps.js";
import { permitted } from "../../targeting/query/scope.js";
import { readSurfaces } from "../../targeting/query/search.js";
import type { Context } from "../context.js";
import { Unmet, until } from "../targets/waiting.js";
import { windowResult } from "./window-result.js";
import { activate } from "./window-verbs.js";

/** An app that has shown a window and come to rest is taken to have no tree after this long. Some register late. */
const treeMs = 2000;

export async function open(first: Context, request: Request<"open">): Promise<ActResult> {
  const { apps, gate } = first.services;
  const entry = apps.entryNamed(request.app);
  gate.access.requireEntry(entry);

  const running = first.cache.windows.find((window) => hasClassOf(entry, window));
  if (running) {
    const warnings: Warning[] = [
      { kind: "already_open", message: `${entry.id} had a window, which was given the focus.` },
    ];
    return windowResult(first, "activate", { ...(await activate(first, running)), warnings });
  }
  await gate.launch(entry);
  const [{ window, warnings }, context] = await untilShown(first, entry);
  return windowResult(context, "launch", { window, seen: `window ${window.id} opened`, warnings });
}

function untilShown(first: Context, entry: Entry): Promise<[{ window: Surface; warnings: Warning[] }, Context]> {
  const { apps, gate, progress } = first.services;
  const known = new Set(first.cache.windows.map(({ id }) => id));
  const restedAt = new Map<string, number>();
  const unmet = (lastObserved: string): Unmet =>
    new Unmet(
      () =>
        new TruepointError("timeout", `${entry.id} was started, but was not ready after ${progress.timeoutMs} ms.`, {
          fix: "Take a screenshot, or wait longer with `wait window`.",
          condition: `${entry.id} has a window with controls`,
          lastObserved,
        }),
    );

  return until(first, async ({ cache }) => {
    const opened = cache.windows.filter(({ id }) => !known.has(id));
    const [window] = permitted(
      cache,
      opened.filter((each) => apps.comesFrom(entry, each)),
    );
    if (!window) return unmet(`New windows: ${listed(opened.filter(isPermitted))}`);

    const { nodes, gaps } = await readSurfaces(cache, [window], { modalPolicy: "all", derive: async () => null }).catch(
      (error: unknown) => {
        if (!(error instanceof TruepointError) || error.kind !== "accessibility_not_enabled") throw error;
        return { nodes: [], gaps: [{ kind: "no_tree" as const, window, message: error.message }] };
      },
    );
    const { unresponsive, warnings } = gapReport(gaps.filter((gap) => nodes.length === 0 || !isPartial(gap)));
    if (nodes.length > 1 && !window.moving) return { window, warnings };
    if (unresponsive.length > 0) return unmet("It has a window, but does not answer.");
    if (!restedAt.has(window.id)) {
      await gate.untilIdle([window], treeMs * 2);
      restedAt.set(window.id, performance.now());
    }
    const over = progress.remainingMs === 0 || performance.now() >= (restedAt.get(window.id) ?? 0) + treeMs;
    return over ? { window, warnings } : unmet("It has a window, but no controls yet.");
  });
}
