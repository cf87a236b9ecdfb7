import { limits } from "../../contract/limits.js";
import type { AtResult } from "../../contract/results/acts.js";
import type { ElementInfo, List, Visibility, Window } from "../../contract/results/common.js";
import type { Searched } from "../../contract/results/elements.js";
import type { Surface } from "../../desktops/desktop.js";
import { centre } from "../../geometry/rect.js";
import { imagePoint, imageRect } from "../../geometry/view.js";
import { isPermitted } from "../../policy/access.js";
import { exposure, openPart } from "../../targeting/placement/visibility.js";
import { type Gap, gapReport } from "../../targeting/query/gaps.js";
import type { Aim } from "../../targeting/routing/aim.js";
import { valueOf } from "../../targeting/tree/content.js";
import type { Element } from "../../targeting/tree/element.js";
import { nameOf, roleOf, statesOf } from "../../targeting/tree/naming.js";
import type { Context } from "../context.js";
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
  const { id, title, app, pid, bounds, workspace, focused } = window;
  const visible = window.lifted?.wasVisible ?? window.visible;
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
function nowhere(visibility: Visibility): Partial<ElementInfo> {
  return {
    bounds: null,
    point: null,
    placement: "unknown",
    visibility: visibility === "offscreen" ? visibility : "unknown",
  };
}

export async function describeElement(
  { services, view }: Context,
  element: Element,
  rich: boolean,
): Promise<ElementInfo> {
  const { node, box, frame } = element;
  const [ref, role, name, states, value, { visibility, part }, detail] = await Promise.all([
    services.refs.of(element),
    roleOf(element),
    nameOf(element),
    statesOf(element),
    valueOf(element),
    exposure(element, view.region),
    rich ? Promise.all([node.description(), node.actions()]) : null,
  ]);
  return withTextsCut<ElementInfo>({
    ref,
    role,
    name,
    window: frame.window.id,
    states,
    bounds: box && imageRect(view, box),
    point: part && imagePoint(view, centre(await openPart(element, part))),
    placement: element.placement,
    visibility,
    ...(view.placeless && nowhere(visibility)),
    ...value,
    ...(detail && { description: detail[0], actions: detail[1] }),
  });
}

/** A line of text, which starts in the element that `info` describes. */
export function asText(info: ElementInfo, words: string): ElementInfo {
  const { ref, role, window, bounds, point, placement, visibility } = info;
  const line = { ref, role: role === "img" ? "img" : "label", name: words, window, states: [] };
  return withTextsCut<ElementInfo>({ ...line, bounds, point, placement, visibility });
}

export async function describeAim(
  context: Context,
  aim: Aim,
  rich: boolean,
): Promise<Pick<AtResult, "window" | "element">> {
  await context.services.observer?.aimed(context, aim);
  return {
    window: aim.window && describeWindow(aim.window, context.view),
    element: aim.element ? await describeElement(context, aim.element, rich) : (aim.drawn ?? null),
  };
}

/** Cut between characters. */
export function startOf(text: string, length: number): string {
  return text.length > length ? text.slice(0, length).replace(/[\ud800-\udbff]$/, "") : text;
}
