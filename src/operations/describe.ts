import type { Searched } from "../contract/element-results.js";
import { limits } from "../contract/limits.js";
import type { Element, List, Visibility, Window } from "../contract/results.js";
import type { Surface } from "../desktops/desktop.js";
import { centre } from "../geometry/rect.js";
import { imagePoint, imageRect } from "../geometry/view.js";
import { isPermitted } from "../policy/access.js";
import { valueOf } from "../targeting/content.js";
import { type Gap, gapReport } from "../targeting/gaps.js";
import { nameOf, roleOf, statesOf } from "../targeting/naming.js";
import type { Placed } from "../targeting/placed.js";
import { exposure } from "../targeting/visibility.js";
import type { Context } from "./context.js";
import type { NamedView } from "./views.js";

export { valueOf };

export function list<Key extends string, Item>(key: Key, items: Item[], total: number = items.length): List<Key, Item> {
  const kept = items.slice(0, limits.listItems);
  return { [key]: kept, total, truncated: kept.length < total } as List<Key, Item>;
}

/** Cuts a result's texts between characters, and names in `cut` those that were. */
export function withTextsCut<Result extends { cut?: string[] }>(result: Result): Result {
  const cuts = Object.entries<unknown>(result).flatMap(([field, text]) => {
    if (typeof text !== "string" || Buffer.byteLength(text) <= limits.textBytes) return [];
    return [[field, text.slice(0, new TextEncoder().encodeInto(text, new Uint8Array(limits.textBytes)).read)] as const];
  });
  return cuts.length > 0
    ? { ...result, ...Object.fromEntries(cuts), cut: [...(result.cut ?? []), ...cuts.map(([field]) => field)] }
    : result;
}

export function describeWindow(window: Surface, view: NamedView): Window {
  const { id, title, app, pid, bounds, workspace, focused, visible } = window;
  const shown = view.placeless ? null : imageRect(view, bounds);
  const denied = !isPermitted(window) && ({ denied: true } as const);
  return withTextsCut<Window>({ id, title, app, pid, bounds: shown, workspace, focused, visible, ...denied });
}

/** A list that a search gave. It is `truncated` too if the search left open whether there is more. */
export function searchedList<Key extends string, Item>(
  key: Key,
  items: Item[],
  total: number,
  gaps: readonly Gap[],
): List<Key, Item> & Searched {
  const { partial, ...searched } = gapReport(gaps);
  const listed = list(key, items, total);
  return { ...listed, truncated: listed.truncated || partial, ...searched };
}

/** What is scrolled out of view is known to be, wherever its window is. */
function nowhere(visibility: Visibility): Partial<Element> {
  return {
    bounds: null,
    point: null,
    placement: "unknown",
    visibility: visibility === "offscreen" ? visibility : "unknown",
  };
}

export async function describeElement({ services, view }: Context, placed: Placed, rich: boolean): Promise<Element> {
  const { node, box, frame } = placed;
  const [ref, role, name, states, value, { visibility, part }, detail] = await Promise.all([
    services.refs.of(placed),
    roleOf(placed),
    nameOf(placed),
    statesOf(placed),
    valueOf(placed),
    exposure(placed, view.region),
    rich ? Promise.all([node.description(), node.actions()]) : null,
  ]);
  return withTextsCut<Element>({
    ref,
    role,
    name,
    window: frame.window.id,
    states,
    bounds: box && imageRect(view, box),
    point: part && imagePoint(view, centre(part)),
    placement: placed.placement,
    visibility,
    ...(view.placeless && nowhere(visibility)),
    ...value,
    ...(detail && { description: detail[0], actions: detail[1] }),
  });
}
