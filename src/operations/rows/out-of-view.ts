import { addressOf } from "../../accessibility/table.js";
import { filterAsync } from "../../base/async.js";
import type { Progress } from "../../base/progress.js";
import type { Address } from "../../contract/cells.js";
import { rowRoles } from "../../contract/roles.js";
import { lastStep, type Query } from "../../contract/target.js";
import { isExactly } from "../../targeting/query/match.js";
import type { Found } from "../../targeting/query/search.js";
import type { Element } from "../../targeting/tree/element.js";
import { isInView } from "../../targeting/tree/table.js";

/** An act's target may be a row that its list has no object for until it is scrolled to. */
export class RowOutOfView extends Error {
  constructor(
    readonly lists: readonly Element[],
    readonly wanted: Query | Address,
  ) {
    super("The row is out of view.");
  }
}

const mayScroll = new WeakSet<Progress>();

/** Only within `work` is `RowOutOfView` thrown. */
export async function expectingRows<T>(progress: Progress, work: () => Promise<T>): Promise<T> {
  mayScroll.add(progress);
  return work().finally(() => mayScroll.delete(progress));
}

const isExpected = (progress: Progress): boolean => mayScroll.has(progress) && progress.sendings === 0;

/** Throws `RowOutOfView` for a cell that a large table has given by its address. */
export async function requireCellInView(progress: Progress, cell: Element): Promise<void> {
  if (!isExpected(progress) || !cell.parent || !(await cell.parent.unlisted()) || (await isInView(cell))) return;
  const address = await addressOf(cell.node);
  if (address) throw new RowOutOfView([cell.parent], address);
}

/** Throws `RowOutOfView` if scrolling may bring what a search has not found. */
export async function requireRowInView(progress: Progress, query: Query, found: Found): Promise<void> {
  if (!isExpected(progress)) return;
  const lists = found.gaps.flatMap(({ kind, element }) => (kind === "rows_out_of_view" && element) || []);
  // A missing button is no reason to scroll through a feed.
  const namesRow = query.steps.some(({ role, name, words }) => words !== null || (name && role && rowRoles.has(role)));
  if (lists.length > 0 && namesRow && !(await hasExactMatch(found, query))) throw new RowOutOfView(lists, query);
}

export async function hasExactMatch({ matches }: Found, query: Query): Promise<boolean> {
  const { name, words } = lastStep(query);
  if (name === null && words === null) return matches.length > 0;
  return (await filterAsync(matches, (match) => isExactly(match, query))).length > 0;
}
