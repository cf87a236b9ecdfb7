import { addressOf } from "../../accessibility/table.js";
import { filterAsync } from "../../base/async.js";
import type { Address } from "../../contract/cells.js";
import { rowRoles } from "../../contract/roles.js";
import { lastStep, type Query } from "../../contract/target.js";
import { isExactly } from "../../targeting/query/match.js";
import type { Found } from "../../targeting/query/search.js";
import type { Element } from "../../targeting/tree/element.js";
import { isInView } from "../../targeting/tree/table.js";
import type { Context } from "../context.js";

/** A row that one of these lists has no object for until it is scrolled to. */
export interface MissingRow {
  readonly lists: readonly Element[];
  readonly wanted: Query | Address;
}

export interface DistantElement {
  readonly element: Element;
  /** The target that named it. */
  readonly target: string;
  /** Those of its words that are meant, if it is they that are out of view. */
  readonly words: string | null;
}

/** Ends an act, so that it can start again once its target has been scrolled to. */
export class OutOfView extends Error {
  constructor(readonly what: MissingRow | DistantElement) {
    super("The target is out of view.");
  }
}

const maySeekRow = ({ mayScroll, services }: Context): boolean =>
  mayScroll?.toRow === true && services.progress.sendings === 0;

/** Throws `OutOfView` for a cell that a large table has given by its address. */
export async function requireCellInView(context: Context, cell: Element): Promise<void> {
  if (!maySeekRow(context) || !cell.parent || !(await cell.parent.unlisted()) || (await isInView(cell))) return;
  const wanted = await addressOf(cell.node);
  if (wanted) throw new OutOfView({ lists: [cell.parent], wanted });
}

/** Throws `OutOfView` if scrolling may bring what a search has not found. */
export async function requireRowInView(context: Context, query: Query, found: Found): Promise<void> {
  if (!maySeekRow(context)) return;
  const lists = found.gaps.flatMap(({ kind, element }) => (kind === "rows_out_of_view" && element) || []);
  // A missing button is no reason to scroll through a feed.
  const namesRow = query.steps.some(({ role, name, words }) => words !== null || (name && role && rowRoles.has(role)));
  if (lists.length > 0 && namesRow && !(await hasExactMatch(found, query)))
    throw new OutOfView({ lists, wanted: query });
}

export async function hasExactMatch({ matches }: Found, query: Query): Promise<boolean> {
  const { name, words } = lastStep(query);
  if (name === null && words === null) return matches.length > 0;
  return (await filterAsync(matches, (match) => isExactly(match, query))).length > 0;
}
