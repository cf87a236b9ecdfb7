import type { ElementInfo } from "../../contract/results/common.js";

/** One match of an `each`. `key` is its name and text. */
export interface Item {
  readonly element: ElementInfo;
  readonly key: string;
}

/**
 * Where the item at `index` of the first list is now, or null when that is not certain. `current` is set once the plan
 * may have changed the item itself.
 *
 * The service follows a control through a re-render, and keeps its ref. It never goes by position, and follows only
 * controls and rows. A plan also knows the whole list as it was, so it can count where the ref does not lead on.
 */
export function followItem(first: readonly Item[], index: number, now: readonly Item[], current: boolean): Item | null {
  const wanted = first[index];
  if (!wanted) return null;
  const byRef = now.find(({ element }) => element.ref === wanted.element.ref);
  if (byRef?.key === wanted.key) return byRef;

  const equals = (items: readonly Item[]): Item[] => items.filter(({ key }) => key === wanted.key);
  const [before, after, earlier] = [equals(first), equals(now), equals(first.slice(0, index)).length];
  if (after.length === before.length) return after[earlier] ?? null;
  // The equal items before it have each gone once they were dealt with, as in a column of Delete buttons.
  if (!current && after.length === before.length - earlier) return after[0] ?? null;

  const renamed = byRef ?? (current && now.length === first.length ? now[index] : undefined);
  return renamed && !first.some(({ key }) => key === renamed.key) ? renamed : null;
}
