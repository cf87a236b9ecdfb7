import { asTruepointError, TruepointError } from "../contract/errors.js";
import type { Request } from "../contract/operations.js";
import type { ActResult, Warning } from "../contract/results.js";
import type { Surface } from "../desktops/desktop.js";
import { type Entry, hasClassOf } from "../desktops/entries.js";
import { listed } from "../desktops/scene.js";
import { isPermitted } from "../policy/access.js";
import { Outdated } from "../policy/outdated.js";
import { gapReport, isPartial } from "../targeting/gaps.js";
import { permitted } from "../targeting/scope.js";
import { readSurfaces } from "../targeting/search.js";
import type { Context } from "./context.js";
import { Unmet, until } from "./waiting.js";
import { activate, windowResult } from "./window-verbs.js";

/** An app that has shown a window and come to rest is taken to have no tree after this long. Qt registers late. */
const treeMs = 2000;
/** How long `force` waits after asking, and after the signal that an app may still handle. */
export const graceMs = 2000;

export async function open(first: Context, request: Request<"open">): Promise<ActResult> {
  const { apps, gate } = first.services;
  const entry = apps.entryNamed(request.app);
  gate.access.requireEntry(entry);

  const running = first.sight.windows.find((window) => hasClassOf(entry, window));
  if (running) {
    const warnings = [{ kind: "already_open", message: `${entry.id} had a window, which was given the focus.` }];
    return windowResult(first, "activate", { ...(await activate(first, running)), warnings });
  }
  await gate.launch(entry);
  const [{ window, warnings }, context] = await untilShown(first, entry);
  return windowResult(context, "launch", { window, seen: `window ${window.id} opened`, warnings });
}

function untilShown(first: Context, entry: Entry): Promise<[{ window: Surface; warnings: Warning[] }, Context]> {
  const { apps, gate, progress } = first.services;
  const known = new Set(first.sight.windows.map(({ id }) => id));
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

  return until(first, async ({ sight }) => {
    const opened = sight.windows.filter(({ id }) => !known.has(id));
    const [window] = permitted(
      sight,
      opened.filter((each) => apps.comesFrom(entry, each)),
    );
    if (!window) return unmet(`New windows: ${listed(opened.filter(isPermitted))}`);

    const { nodes, gaps } = await readSurfaces(sight, [window], { reach: "all", derive: async () => null }).catch(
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

export async function close(context: Context, request: Request<"close">): Promise<ActResult> {
  const { gate, progress } = context.services;
  const windows = await windowsToClose(context, request);
  const [window] = windows as [Surface];
  const { pid, app } = window;
  let left = windows;
  const allGone = async (): Promise<boolean> => {
    const { surfaces } = await gate.scene();
    const isIts = (each: Surface): boolean =>
      each.pid === pid && (each.app === app || !context.sight.windows.some(({ id }) => id === each.id));
    left = surfaces.filter((each) => each.kind === "window" && isIts(each));
    return left.length === 0;
  };

  await gate.close(window);
  for (const each of windows.slice(1)) {
    // A dialog may close with its parent, before its own turn.
    await gate.close(each).catch((error: unknown) => {
      if (!(error instanceof Outdated) && asTruepointError(error).kind !== "platform") throw error;
    });
  }
  if (await progress.poll(allGone, progress.timeoutMs))
    return windowResult(context, "close", { window, seen: "its windows closed" });

  for (const signal of request.force ? (["SIGTERM", "SIGKILL"] as const) : []) {
    const hasEnded = await gate.kill(window, signal);
    if (!(await progress.poll(async () => hasEnded() && allGone(), graceMs))) continue;
    const warnings = [{ kind: "killed", message: `It did not close when asked, and was ended with ${signal}.` }];
    return windowResult(context, signal, { window, seen: "its process ended", warnings });
  }
  throw new TruepointError("timeout", `${app} was asked to close, and is still open after ${progress.timeoutMs} ms.`, {
    fix: request.force
      ? "Its process does not end even by SIGKILL. Wait for it, or ask the person."
      : "It may be asking a question: take a snapshot and answer it. `force` ends it, and loses what is unsaved.",
    condition: `${app} has no window`,
    lastObserved: listed(left),
  });
}

/** The windows of exactly one app and process, which has that whole name. */
async function windowsToClose({ sight, services }: Context, { app, pid }: Request<"close">): Promise<Surface[]> {
  const among = sight.windows.filter((window) => (pid ?? window.pid) === window.pid);
  const windows = permitted(sight, await services.apps.windowsCalled(among, app, true));
  const ownersOf = (some: Surface[]): string[] => [
    ...new Set(some.map((window) => `${window.app} (pid ${window.pid})`)),
  ];
  const owners = ownersOf(windows);
  if (owners.length === 0) {
    const alike = ownersOf(await services.apps.windowsCalled(among, app, false));
    throw new TruepointError("no_match", `No app called ${JSON.stringify(app)} has a window.`, {
      fix: "Give its whole name, as `truepoint apps` or the launcher shows it.",
      lastObserved: alike.length > 0 ? `It is a part of the name of ${alike.slice(0, 10).join(", ")}.` : null,
    });
  }
  if (owners.length > 1) {
    throw new TruepointError("ambiguous_target", `${owners.length} apps match ${JSON.stringify(app)}.`, {
      fix: "Give its app id, or its pid as well.",
      lastObserved: `${owners.slice(0, 10).join(", ")}.`,
    });
  }
  return windows;
}
