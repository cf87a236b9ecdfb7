import { TruepointError } from "../../contract/errors.js";
import type { Request } from "../../contract/operations.js";
import type { ActResult } from "../../contract/results/acts.js";
import type { Warning } from "../../contract/results/common.js";
import { parsePosition, parseSize, type WindowVerb } from "../../contract/verbs.js";
import type { Surface, WindowMode } from "../../desktops/desktop.js";
import { focusedWindow, surfaceIn } from "../../desktops/scene.js";
import { centre, intersect, round, sameRect } from "../../geometry/rect.js";
import { invert, mapRect, type Rect } from "../../geometry/spaces.js";
import { imageRect } from "../../geometry/view.js";
import type { Context } from "../context.js";
import { requirePlaces, requireScreen } from "../targets/views.js";
import { desktopTimeoutMs, waitFor } from "./wait-for.js";
import { type Outcome, windowResult } from "./window-result.js";
import { windowFor } from "./window-target.js";
import { isWorkspaceCalled } from "./workspace-names.js";

/** A window is at rest when it has kept its place for this long. */
const stillMs = 25;
const modesOfVerbs = {
  minimize: "minimized",
  maximize: "maximized",
  "enter-fullscreen": "fullscreen",
  restore: "normal",
} as const;

async function latest({ services }: Context, window: Surface): Promise<Surface | null> {
  return surfaceIn(await services.gate.scene(), window);
}

/** The window once its app has drawn it anew, and it has stopped moving. */
async function atRest(context: Context, window: Surface): Promise<Surface | null> {
  await context.services.idleness.until([window], desktopTimeoutMs / 3);
  const { last } = await context.services.progress.untilSteady(
    () => latest(context, window),
    (before, now) => !now || (before !== null && !now.moving && sameRect(before.bounds, now.bounds)),
    { apartMs: stillMs, maxMs: desktopTimeoutMs },
  );
  return last;
}

export async function windowVerb(first: Context, verb: WindowVerb, request: Request<"act">): Promise<ActResult> {
  requireScreen(first.cache.scene);
  const [window, context] = await windowFor(first, request);
  return windowResult(context, verb, await outcomeOf(context, window, verb, request.value ?? ""));
}

async function outcomeOf(context: Context, window: Surface, verb: WindowVerb, value: string): Promise<Outcome> {
  const { desktop, gate } = context.services;
  switch (verb) {
    case "activate":
      return activate(context, window);
    case "close": {
      await gate.close(window);
      const gone = await waitFor(context, async () => !(await latest(context, window)));
      return { window, seen: gone ? `window ${window.id} closed` : null };
    }
    case "move-to":
    case "resize-to":
      return place(context, window, verb === "move-to" ? parsePosition(value) : parseSize(value));
    case "move-to-workspace": {
      const before = await desktop.windows.workspaces();
      await gate.sendTo(window, value);
      const there = await waitFor(context, async () =>
        isWorkspaceCalled(before, (await latest(context, window))?.workspace, value),
      );
      const inView = before.some(({ active, name }) => active && isWorkspaceCalled(before, name, value));
      if (there && !inView) await waitFor(context, async () => !(await latest(context, window))?.visible);
      const now = await latest(context, window);
      // GNOME drops the workspace that has become empty, and numbers the rest anew.
      return {
        window: now,
        seen: there || now?.workspace !== window.workspace ? `it is on workspace ${now?.workspace}` : null,
      };
    }
    default:
      return setMode(context, window, modesOfVerbs[verb], verb);
  }
}

export async function activate(context: Context, window: Surface): Promise<Outcome> {
  requireScreen(context.cache.scene);
  const { gate } = context.services;
  await gate.focus(window, centre(window.content), { isAct: true });
  const now = await atRest(context, window);
  const holder = focusedWindow(await gate.scene());
  if (holder?.id === window.id) return { window: now, seen: "it has the focus" };
  // As after a click, a window's modal dialog gets the focus in its stead.
  return { window: now, seen: holder?.parent === window.id ? `its dialog, window ${holder.id}, has the focus` : null };
}

async function setMode(context: Context, window: Surface, mode: WindowMode, verb: string): Promise<Outcome> {
  const { kind, windows } = context.services.desktop;
  if (mode !== "normal" && !windows.modes.includes(mode)) {
    throw new TruepointError("unsupported", `${kind} has no ${verb}.`, {
      fix: mode === "minimized" ? "Use move-to-workspace." : "Use enter-fullscreen, or resize-to.",
    });
  }
  if ((await windows.modeOf(window)) === mode) return { window, seen: `it was already ${mode}`, already: true };
  await context.services.gate.setMode(window, mode);
  const reached = await waitFor(context, async () => (await windows.modeOf(window)) === mode);
  return { window: await atRest(context, window), seen: reached ? `it is now ${mode}` : null };
}

/** `wanted` is in pixels of the picture. */
async function place(context: Context, first: Surface, wanted: Partial<Rect<"image">> | null): Promise<Outcome> {
  const { services, cache, view } = context;
  requirePlaces(cache.scene);
  const inLayout = ({ bounds }: Surface): Rect<"layout"> =>
    round(mapRect(invert(view.transform), { ...mapRect(view.transform, bounds), ...wanted }));
  if (!cache.scene.monitors.some((monitor) => intersect(monitor.bounds, inLayout(first)))) {
    throw new TruepointError("off_screen", "No part of the window would be on a monitor.", {
      fix: "Choose a place on a monitor; `truepoint monitors` gives their boxes.",
    });
  }
  await setMode(context, first, "normal", "restore");
  // sway gives a floating window the size that its app draws next, even one that it was asked for earlier. So the app
  // gets time to draw that first, and is asked again if it ends with the size that it had.
  const window = (await atRest(context, first)) ?? first;
  const bounds = inLayout(window);
  const isAt = (now: Surface | null): boolean => now !== null && sameRect(now.bounds, bounds, 1);
  const ask = async (waitMs: number): Promise<Surface | null> => {
    await services.gate.place(window, bounds);
    const answered = (now: Surface | null): boolean => !now || isAt(now) || !sameRect(now.bounds, window.bounds);
    await waitFor(context, async () => answered(await latest(context, window)), waitMs);
    return atRest(context, window);
  };
  let now = await ask(desktopTimeoutMs);
  if (now && !isAt(now) && now.bounds.width === window.bounds.width && now.bounds.height === window.bounds.height) {
    now = await ask(desktopTimeoutMs / 6);
  }
  if (!now) return { window, seen: null };
  const { x, y, width, height } = imageRect(view, now.bounds);
  const seen = `it is ${width}x${height} at ${x},${y}`;
  if (isAt(now)) return { window: now, seen };
  const warnings: Warning[] = [{ kind: "constrained", message: `The app or the desktop chose otherwise: ${seen}.` }];
  return { window: now, seen: sameRect(now.bounds, window.bounds) ? null : seen, warnings };
}
