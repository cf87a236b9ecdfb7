import { wholeRange } from "../../accessibility/table.js";
import { filterAsync } from "../../base/async.js";
import { addressIn } from "../../contract/cells.js";
import { limits } from "../../contract/limits.js";
import type { Searched } from "../../contract/results/elements.js";
import { listRoles, type Role, rowRoles } from "../../contract/roles.js";
import { lastStep, type Query } from "../../contract/target.js";
import type { Surface } from "../../desktops/desktop.js";
import type { Element } from "../tree/element.js";
import { nameOf, roleOf } from "../tree/naming.js";
import { isPartlyRead, type Walk } from "../tree/walk.js";

/** Something that a read left out, and why. */
export interface Gap {
  /**
   * - `no_tree`, `ambiguous_window`, `modal_dialog`, `unresponsive`: a whole window.
   * - `blanked`: a window that is off limits.
   * - `read_failed`: its app answered with an error.
   * - `rows_out_of_view`: a list or table has more rows than it gives.
   * - `unreadable_part`: a page or another part that a second program draws, and does not show to accessibility.
   * - `over_limit`: there were too many nodes for one search or for its time, or a text was too long.
   * - `still_changing`: the tree never stood still for as long as it took to read.
   */
  readonly kind:
    | "no_tree"
    | "ambiguous_window"
    | "modal_dialog"
    | "blanked"
    | "unresponsive"
    | "read_failed"
    | "rows_out_of_view"
    | "unreadable_part"
    | "over_limit"
    | "still_changing";
  readonly window: Surface;
  readonly message: string;
  /** The element that is not whole, unless that is the window. */
  readonly element?: Element;
}

/** What a list that manages its rows has in them. */
const managedRoles = new Set<Role>([...rowRoles, "label", "img", "checkbox", "generic"]);
/** A list of controls may have anything else in its rows. */
const neverInRows = new Set<Role>(["window", "dialog", "alert", "document", "menubar", "menu", "tab", "tablist"]);

/** Whether it leaves open what a window that was searched has. The others are told by warnings alone. */
export const isPartial = ({ kind }: Gap): boolean => !["no_tree", "modal_dialog", "blanked"].includes(kind);

/** What a walk lacks. With a query, only what could have matched that counts. */
export async function gapsOf({ root, nodes, cut, outOfTime }: Walk, query: Query | null): Promise<Gap[]> {
  const { window } = root.frame;
  const gap = async (kind: Gap["kind"], element: Element, what: string): Promise<Gap> => {
    const name = (await nameOf(element)).slice(0, 80);
    const subject = `${await element.role()}${name && ` ${JSON.stringify(name)}`} in window ${window.id}`;
    return { kind, window, element, message: `The ${subject} ${what}.` };
  };
  const managed = await filterAsync(cut, (element) => element.managesRows());
  const isCut = new Set(cut);
  const lists = [
    ...managed,
    ...(await filterAsync(nodes, async (each) => !isCut.has(each) && !isPartlyRead(each) && listsOnlyItsView(each))),
  ];
  const wanted = query ? await filterAsync(lists, (list) => mayMatchIn(list, query)) : lists;
  const tooLarge = cut.filter((element) => !managed.includes(element)).slice(0, 1);
  const tooLong = nodes.filter(({ node }) => node.textCut);
  const unread = nodes.filter(({ node }) => node.lostChild);
  return Promise.all([
    ...unread.map((each) =>
      gap("unreadable_part", each, "holds a page or another part that cannot be read; a screenshot shows it"),
    ),
    ...wanted.map(async (list) =>
      gap(
        "rows_out_of_view",
        list,
        `has rows out of view, which ${(await wholeRange(list.node)) ? "`read --range` gives" : "can be read only after scrolling"}`,
      ),
    ),
    ...tooLarge.map((each) =>
      gap("over_limit", each, "has more elements than one search reads, or than it had time for"),
    ),
    ...(outOfTime ? [gap("over_limit", root, "has a page that is too long to search to its end in time")] : []),
    ...tooLong.map((each) => gap("over_limit", each, `has over ${limits.nodeCharacters / 1e6} million characters`)),
  ]);
}

/** A virtual list has objects only for the rows that are in view. */
async function listsOnlyItsView(list: Element): Promise<boolean> {
  return listRoles.has(await list.role()) && list.toolkit.hasRowsOutOfView(list);
}

async function mayMatchIn(list: Element, query: Query): Promise<boolean> {
  const { steps } = query;
  if (addressIn(lastStep(query)) && (await wholeRange(list.node))) return false;
  const [around, manages] = await Promise.all([Promise.all(list.lineage.map(roleOf)), list.managesRows()]);
  const inRows = (role: Role | null): boolean =>
    role === null || (manages ? managedRoles.has(role) : !neverInRows.has(role));
  return steps.every(
    ({ role }, at) => inRows(role) || (at < steps.length - 1 && role !== null && around.includes(role)),
  );
}

/** What a result says of its gaps. */
export function gapReport(gaps: readonly Gap[]): Searched & { partial: boolean } {
  const silent = gaps.filter(({ kind }) => kind === "unresponsive");
  return {
    partial: gaps.some(isPartial),
    unresponsive: [...new Set(silent.map(({ window }) => window.app))],
    warnings: gaps.filter((gap) => !silent.includes(gap)).map(({ kind, message }) => ({ kind, message })),
  };
}
