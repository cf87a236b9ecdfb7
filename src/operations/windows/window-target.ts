import { normalize } from "../../base/spelling.js";
import { TruepointError } from "../../contract/errors.js";
import type { Request } from "../../contract/operations.js";
import type { Step } from "../../contract/selector.js";
import { parseTarget } from "../../contract/target.js";
import type { Surface } from "../../desktops/desktop.js";
import { listed } from "../../desktops/scene.js";
import { compares } from "../../targeting/query/match.js";
import { inScope, isScoped, permitted } from "../../targeting/query/scope.js";
import type { Context } from "../context.js";
import { aimInScope, pointOf, resolveElement } from "../targets/resolve.js";
import { until } from "../targets/waiting.js";

type Act = Request<"act">;

/**
 * The window that a verb is for: the one at a point or around an element, or one named by its title or id. Those come
 * from the compositor, so they also name a window that is hidden or has no tree.
 */
export async function windowFor(first: Context, request: Act): Promise<[Surface, Context]> {
  const target = parseTarget(request.target);
  const [step, inner] = target.form === "query" ? target.steps : [];
  if (step && !inner && namesWindow(step, first)) return until(first, (context) => named(context, step, request));

  let window: Surface | null;
  let context = first;
  if (target.form === "point") {
    ({ window } = await aimInScope(first, pointOf(first, target.pixel), request));
  } else {
    const [element, last] = await resolveElement(first, target, request, "readable");
    [window, context] = [element.frame.window, last];
  }
  if (window?.kind === "window") return [window, context];
  throw new TruepointError("no_match", `${request.target} is in no window.`, { fix: "See `truepoint windows`." });
}

function namesWindow({ role, filters }: Step, { cache }: Context): boolean {
  const byId = filters.some(({ field, value }) => field === "id" && cache.windows.some(({ id }) => id === value));
  return (
    (role === "window" || (role === null && byId)) &&
    filters.every(({ field }) => ["id", "name", "focused"].includes(field))
  );
}

async function named({ cache }: Context, { name, filters, nth }: Step, request: Act): Promise<Surface> {
  const all = permitted(cache, isScoped(request) ? await inScope(cache, request) : cache.windows);
  const windows = all.filter(({ kind }) => kind === "window");
  const filtered = windows.filter(({ id, title, focused }) =>
    filters.every((filter) => compares({ id, name: title }[filter.field as string] ?? String(focused), filter)),
  );
  const wanted = normalize(name ?? "");
  const exact = filtered.filter(({ title }) => name !== null && normalize(title) === wanted);
  const alike = exact.length > 0 ? exact : filtered.filter(({ title }) => normalize(title).includes(wanted));
  const matches = nth === null ? alike : alike.slice(nth - 1, nth);
  if (matches[0] && matches.length === 1) return matches[0];
  const fix = "Name one by its id, as in '#12'.";
  if (matches.length > 1) {
    throw new TruepointError("ambiguous_target", `${matches.length} windows match ${request.target}.`, {
      fix,
      lastObserved: listed(matches),
    });
  }
  throw new TruepointError("no_match", `No window matches ${request.target}.`, {
    fix,
    condition: `${request.target} exists`,
    lastObserved: listed(windows),
  });
}
