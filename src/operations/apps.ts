import { isTimeout } from "../accessibility/peer.js";
import { halfDone, TruepointError } from "../contract/errors.js";
import type { Request } from "../contract/operations.js";
import { defaultTimeoutMs } from "../contract/options.js";
import type { ActResult, Warning } from "../contract/results.js";
import { untilAppIdle } from "../desktops/apps-idle.js";
import type { Surface } from "../desktops/desktop.js";
import { entriesNamed, type Entry, theEntry } from "../desktops/entries.js";
import { comesFrom, hasClassOf } from "../desktops/launch.js";
import { objection, requirePermitted } from "../targeting/guard.js";
import { ofApp, permitted } from "../targeting/scope.js";
import { readSurfaces } from "../targeting/search.js";
import type { Context } from "./context.js";
import { Unmet, until } from "./waiting.js";
import { listed } from "./window-target.js";
import { activate, comesTrue, windowResult } from "./window-verbs.js";

const startMs = 30_000;
/** An app that has shown a window and come to rest is taken to have no tree after this long. Qt registers late. */
const treeMs = 2000;
/** How long `force` waits after asking, and after the signal that an app may still handle. */
const graceMs = 2000;

export async function open(first: Context, request: Request<"open">): Promise<ActResult> {
  const { host, guard } = first.services;
  const entry = theEntry(host.entries(), request.app);
  const allowed = entry.classes.find((app) => !objection(guard, app)) ?? entry.id;
  requirePermitted(guard, { app: allowed });
  for (const app of entry.classes) requirePermitted({ ...guard, allowApps: undefined }, { app });

  const running = first.sight.windows.find((window) => hasClassOf(entry, window));
  if (running) {
    requirePermitted(guard, running);
    const warnings = [{ kind: "already_open", message: `${entry.id} had a window, which was given the focus.` }];
    return windowResult(first, "activate", {
      window: await activate(first, running),
      seen: "it has the focus",
      warnings,
    });
  }
  first.sight.signal.throwIfAborted();
  await host.launch(entry);
  const [{ window, warnings }, context] = await untilShown(first, request, entry).catch((error: unknown) => {
    throw halfDone(error, first.sight.signal);
  });
  return windowResult(context, "launch", { window, seen: `window ${window.id} opened`, warnings });
}

function untilShown(
  first: Context,
  request: Request<"open">,
  entry: Entry,
): Promise<[{ window: Surface; warnings: Warning[] }, Context]> {
  const waitMs = request.timeoutMs ?? startMs;
  const deadline = performance.now() + waitMs;
  const known = new Set(first.sight.windows.map(({ id }) => id));
  const restedAt = new Map<string, number>();

  return until(first, request, waitMs, async ({ sight, services }) => {
    const opened = sight.windows.filter(({ id }) => !known.has(id));
    const [window] = permitted(
      sight,
      opened.filter((each) => comesFrom(entry, each)),
    );
    const unmet = (lastObserved: string): Unmet =>
      new Unmet(
        () =>
          new TruepointError("timeout", `${entry.id} was started, but was not ready after ${waitMs} ms.`, {
            fix: "Take a screenshot, or wait longer with `wait window`.",
            condition: `${entry.id} has a window with controls`,
            lastObserved,
          }),
      );
    if (!window) return unmet(`New windows: ${listed(opened.filter(({ app }) => !objection(services.guard, app)))}`);

    const { nodes, unresponsive, warnings } = await readSurfaces(sight, [window], "all").catch((error: unknown) => {
      if (!(error instanceof TruepointError) || isTimeout(error)) throw error;
      return { nodes: [], unresponsive: [], warnings: [{ kind: "no_tree", message: error.message }] };
    });
    if (nodes.length > 1 && !window.moving) return { window, warnings };
    if (unresponsive.length > 0) return unmet("It has a window, but does not answer.");
    if (!restedAt.has(window.id)) {
      await untilAppIdle(window.pid, () => services.desktop.scene(), treeMs * 2);
      restedAt.set(window.id, performance.now());
    }
    const over = performance.now() >= Math.min(deadline, (restedAt.get(window.id) ?? 0) + treeMs);
    return over ? { window, warnings } : unmet("It has a window, but no controls yet.");
  });
}

export async function close(context: Context, request: Request<"close">): Promise<ActResult> {
  const { desktop, host } = context.services;
  const windows = await windowsToClose(context, request);
  const [window] = windows as [Surface];
  const { pid, app } = window;
  let left = windows;
  const allGone = async (): Promise<boolean> => {
    const { surfaces } = await desktop.scene();
    const isIts = (each: Surface): boolean =>
      each.pid === pid && (each.app === app || !context.sight.windows.some(({ id }) => id === each.id));
    left = surfaces.filter((each) => each.kind === "window" && isIts(each));
    return left.length === 0;
  };

  const waitMs = request.timeoutMs ?? (request.force ? graceMs : defaultTimeoutMs);
  // A dialog may close with its parent, before its own turn.
  const asked = await Promise.allSettled(windows.map((each) => desktop.windows.close(each)));
  if (asked.every(({ status }) => status === "rejected")) throw (asked[0] as PromiseRejectedResult).reason;
  if (await comesTrue(context, allGone, waitMs))
    return windowResult(context, "close", { window, seen: "its windows closed" });

  const killable =
    request.force && pid !== null && host.isOurs(pid) && !/^xwayland/i.test(host.programsOf(pid)[0] ?? "");
  for (const signal of killable ? (["SIGTERM", "SIGKILL"] as const) : []) {
    const hasEnded = (): boolean => host.hasEnded(pid as number);
    if (!hasEnded()) host.kill(pid as number, signal);
    if (!(await comesTrue(context, async () => hasEnded() && allGone(), graceMs))) continue;
    const warnings = [{ kind: "killed", message: `It did not close when asked, and was ended with ${signal}.` }];
    return windowResult(context, signal, { window, seen: "its process ended", warnings });
  }
  throw new TruepointError("timeout", `${app} was asked to close, and is still open after ${waitMs} ms.`, {
    fix: request.force
      ? "Its process is not yours to end, or is not known."
      : "It may be asking a question: take a snapshot and answer it. `force` ends it, and loses what is unsaved.",
    sent: "yes",
    condition: `${app} has no window`,
    lastObserved: listed(left),
  });
}

/** The windows of exactly one process, which is none of the caller's own. */
async function windowsToClose({ sight, services }: Context, { app, pid }: Request<"close">): Promise<Surface[]> {
  const among = sight.windows.filter((window) => (pid ?? window.pid) === window.pid);
  const direct = await ofApp(sight, among, app.toLowerCase());
  const entries = direct.length > 0 ? [] : entriesNamed(services.host.entries(), app);
  const named = [...direct, ...among.filter((window) => entries.some((entry) => hasClassOf(entry, window)))];
  const windows = permitted(sight, named);
  const owners = [...new Set(windows.map((window) => `${window.app} (pid ${window.pid})`))];
  if (!windows[0]) {
    throw new TruepointError("no_match", `No app called ${JSON.stringify(app)} has a window.`, {
      fix: "See `truepoint apps`.",
    });
  }
  if (owners.length > 1) {
    throw new TruepointError("ambiguous_target", `${owners.length} apps match ${JSON.stringify(app)}.`, {
      fix: "Give its whole name, or its pid as well.",
      lastObserved: `${owners.slice(0, 10).join(", ")}.`,
    });
  }
  const owner = windows[0].pid;
  if (owner !== null && services.pid !== null && services.host.ancestorsOf(services.pid).includes(owner)) {
    throw new TruepointError("permission_denied", `${windows[0].app} is what this call is running in.`, {
      fix: "Close another app, or ask the person to close this one.",
    });
  }
  return windows;
}
