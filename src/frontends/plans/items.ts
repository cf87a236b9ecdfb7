import type { ElementInfo } from "../../contract/results/common.js";

/** One match of an `each`, and what it says. */
export interface Item {
  readonly element: ElementInfo;
  readonly key: string;
}

/**
 * Where the item at `index` of the first list is now, after the list may have been redrawn. Null when that is not
 * certain. `current` is set once the plan may have changed the item itself.
 */
export function followItem(first: readonly Item[], index: number, now: readonly Item[], current: boolean): Item | null {
  const wanted = first[index];
  if (!wanted) return null;
  const alike = (items: readonly Item[]): Item[] => items.filter(({ key }) => key === wanted.key);
  const same = now.find(({ element }) => element.ref === wanted.element.ref);
  if (same?.key === wanted.key) return same;

  const [before, after, earlier] = [alike(first), alike(now), alike(first.slice(0, index)).length];
  if (after.length === before.length) return after[earlier] ?? null;
  // Its like before it have each gone once they were dealt with, as with a column of Delete buttons.
  if (!current && after.length === before.length - earlier) return after[0] ?? null;

  const renamed = same ?? (current && now.length === first.length ? now[index] : undefined);
  return renamed && !first.some(({ key }) => key === renamed.key) ? renamed : null;
}
