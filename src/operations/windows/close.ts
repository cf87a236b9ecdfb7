import { asTruepointError, TruepointError } from "../../contract/errors.js";
import type { Request } from "../../contract/operations.js";
import type { ActResult } from "../../contract/results/acts.js";
import type { Warning } from "../../contract/results/common.js";
import type { Surface } from "../../desktops/desktop.js";
import { listed } from "../../desktops/scene.js";
import { Outdated } from "../../policy/outdated.js";
import { permitted } from "../../targeting/query/scope.js";
import type { Context } from "../context.js";
import { windowResult } from "./window-result.js";

/** How long `force` waits after asking, and after the signal that an app may still handle. */
export const graceMs = 2000;

export async function close(context: Context, request: Request<"close">): Promise<ActResult> {
  const { gate, progress } = context.services;
  const windows = await windowsToClose(context, request);
  const [window] = windows as [Surface];
  const { pid, app } = window;
  let left = windows;
  const allGone = async (): Promise<boolean> => {
    const { surfaces } = await gate.scene();
    const isIts = (each: Surface): boolean =>
      each.pid === pid && (each.app === app || !context.cache.windows.some(({ id }) => id === each.id));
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
    const hasEnded = await gate.kill(window, signal, context.cache.scene);
    if (!(await progress.poll(async () => hasEnded() && allGone(), graceMs))) continue;
    const warnings: Warning[] = [
      { kind: "killed", message: `It did not close when asked, and was ended with ${signal}.` },
    ];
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
async function windowsToClose({ cache, services }: Context, { app, pid }: Request<"close">): Promise<Surface[]> {
  const among = cache.windows.filter((window) => (pid ?? window.pid) === window.pid);
  const windows = permitted(cache, await services.apps.windowsCalled(among, app, true));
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
