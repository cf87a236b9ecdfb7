import { TruepointError } from "../../contract/errors.js";
import type { Scope } from "../../contract/options.js";
import type { Surface } from "../../desktops/desktop.js";
import { isPermitted } from "../../policy/access.js";
import { shellKindOf, shellSurfaces } from "../binding/shell.js";
import type { SceneCache } from "../scene-cache.js";

export const isScoped = ({ app, pid, window, shell }: Scope): boolean => (app ?? pid ?? window ?? shell) !== undefined;

/** The surfaces that a scope names, which may be none. Without a scope, the visible windows. */
export async function surfacesIn(cache: SceneCache, scope: Scope): Promise<Surface[]> {
  const { app, pid, window: id, shell } = scope;
  if (!isScoped(scope)) return cache.windows.filter(({ visible }) => visible);
  const ofShell = shellSurfaces(cache).filter((each) => (shell ? shellKindOf(each) === shell : each.id === id));
  const given = [...(shell ? [] : cache.windows), ...ofShell].filter(
    (each) => (id ?? each.id) === each.id && (pid ?? each.pid) === each.pid,
  );
  return app === undefined ? given : cache.services.apps.windowsCalled(given, app, false);
}

/** The same, but a scope that names nothing is an error. */
export async function inScope(cache: SceneCache, scope: Scope): Promise<Surface[]> {
  const surfaces = await surfacesIn(cache, scope);
  if (surfaces.length > 0 || !isScoped(scope)) return surfaces;
  const { app, pid, window: id, shell: kind } = scope;
  const wanted = Object.entries({ kind, app, pid, id }).filter(([, value]) => value !== undefined);
  const facts = wanted.map(([key, value]) => `the ${key} ${JSON.stringify(value)}`).join(" and ");
  throw new TruepointError("no_match", `No ${kind ? "part of the shell" : "window"} has ${facts}.`, {
    fix: kind ? "See `truepoint shell`." : "See `truepoint windows` and `truepoint apps`.",
  });
}

/** Surfaces that are off limits are left out, unless they are all that there is. */
export function permitted({ services: { gate } }: SceneCache, surfaces: Surface[]): Surface[] {
  const kept = surfaces.filter(isPermitted);
  if (surfaces[0] && kept.length === 0) gate.access.require(surfaces[0]);
  return kept;
}

/** For a point or a ref, which need no search, a scope says where they are expected to be. */
export async function requireInScope(cache: SceneCache, window: Surface | null, scope: Scope): Promise<void> {
  if (!isScoped(scope)) return;
  if ((await inScope(cache, scope)).some((each) => each === window || (window && cache.windowOf(each) === window)))
    return;
  const place = window ? `in ${window.kind} ${window.id} (${window.app})` : "in no window";
  throw new TruepointError("no_match", `The target is ${place}, outside the scope that was given.`, {
    fix: "Leave out the app, pid or window, or take a new screenshot.",
  });
}
