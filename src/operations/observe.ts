import { isTimeout } from "../accessibility/peer.js";
import type { ShellResult, ShellSurface } from "../contract/element-results.js";
import { TruepointError } from "../contract/errors.js";
import type { App, AppsResult, MonitorsResult, PointerResult, WindowsResult } from "../contract/results.js";
import type { Surface } from "../desktops/desktop.js";
import { imagePoint, imageRect } from "../geometry/view.js";
import { isPermitted } from "../policy/access.js";
import { bind } from "../targeting/bind.js";
import { shellKindOf, shellSurfaces } from "../targeting/shell.js";
import type { Sight } from "../targeting/sight.js";
import type { Context } from "./context.js";
import { describeWindow, list, withTextsCut } from "./describe.js";

export function monitors({ sight, view }: Context): MonitorsResult {
  return list(
    "monitors",
    sight.scene.monitors.map(({ name, bounds, scale, transform }) => {
      return { name, bounds: imageRect(view, bounds), scale, transform };
    }),
  );
}

export function windows({ sight, view }: Context): WindowsResult {
  return list(
    "windows",
    sight.windows.map((window) => describeWindow(window, view)),
  );
}

const unlisted = { popup: "apps' menus", panel: "launchers, notifications, or bars that reserve no room" } as const;

export function shell({ sight, view, services: { desktop } }: Context): ShellResult {
  const surfaces = shellSurfaces(sight).map((surface) => {
    const { id, app: name, pid, bounds } = surface;
    return withTextsCut<ShellSurface>({ id, kind: shellKindOf(surface), name, pid, bounds: imageRect(view, bounds) });
  });
  const warnings = desktop.blindTo.map((kind) => ({
    kind: "not_listed",
    message: `${desktop.kind} does not list ${unlisted[kind]}.`,
  }));
  return { ...list("surfaces", surfaces), warnings };
}

export function pointer({ sight, view, services }: Context): PointerResult {
  const point = sight.scene.pointer ?? services.pacing.movedTo;
  if (!point) return { x: null, y: null, source: null };
  return { ...imagePoint(view, point), source: sight.scene.pointer ? "desktop" : "last_act" };
}

export async function apps({ sight }: Context): Promise<AppsResult> {
  const owner = ({ pid, app }: Surface): string => `${pid} ${app}`;
  const firsts = [...new Map(sight.windows.toReversed().map((window) => [owner(window), window])).values()];
  const described = firsts.toReversed().map(async (first): Promise<App> => {
    const ids = sight.windows.filter((window) => owner(window) === owner(first)).map(({ id }) => id);
    return { name: first.app, pid: first.pid, ...(await accessOf(sight, first)), windows: ids };
  });
  return list("apps", await Promise.all(described));
}

async function accessOf(sight: Sight, window: Surface): Promise<Pick<App, "toolkit" | "accessible" | "denied">> {
  if (!isPermitted(window)) return { toolkit: null, accessible: false, denied: true };
  try {
    const frame = await bind(sight, window);
    if (typeof frame === "string") return { toolkit: null, accessible: frame === "ambiguous_window" };
    return { toolkit: (await frame.app.identity()).label, accessible: (await frame.node.children()).length > 0 };
  } catch (error) {
    if (!(error instanceof TruepointError)) throw error;
    return { toolkit: null, accessible: isTimeout(error) ? null : false };
  }
}
