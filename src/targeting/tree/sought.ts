import type { Rule } from "../../accessibility/collection.js";
import type { AccessibilityEvent } from "../../accessibility/events.js";
import type { Node } from "../../accessibility/node.js";
import { numbersOfRole, publicRole } from "../../accessibility/roles.js";
import { filterAsync } from "../../base/async.js";
import { normalize, withoutEnding } from "../../base/spelling.js";
import type { Role } from "../../contract/roles.js";
import { allowanceOf } from "./allowance.js";
import { addTrails, type Criterion, type Page, searchAdded, searchPage, type Trails } from "./page-search.js";
import { turnOf } from "./turn.js";

/** What all the matches of a search have in common. Of a very long page, only what has that needs to be read. */
export interface Sought {
  /** Each has one of these. */
  readonly roles: readonly Role[];
  /** A part of one of its names. */
  readonly name: string | null;
}

/** With more candidates than this, the page is read from its start instead. */
const maxCandidates = 3000;
const fieldRoles: readonly Role[] = ["textbox", "combobox", "spinbutton"];

/** The trails to all in a page that may be what is sought. Null if that is too much, or cannot be found out in time. */
export function trailsToSought(page: Page, sought: Sought): Promise<Trails | null> {
  const turn = turnOf(page.document.frame.cache.services.progress);
  return turn.keptFor(() => turn.take().then(() => search(page, sought)));
}

async function search(page: Page, sought: Sought): Promise<Trails | null> {
  const { node, frame } = page.document;
  const criterion = criterionOf(sought);
  const allowance = allowanceOf(frame);
  const narrowed = (nodes: Node[] | null): Promise<Node[]> | null =>
    nodes && filterAsync(nodes, async (each) => !allowance.isSpent && mayBeCalled(each.fresh(), sought));
  // What the page draws anew meanwhile may land in a part that has been searched already.
  const added = new Set<string>();
  const hear = ({ detail, child }: AccessibilityEvent): unknown => detail === "add" && child && added.add(child);
  node.peer.on("event", hear);
  const found = await searchPage(page, criterion)
    .then(narrowed)
    .finally(() => node.peer.off("event", hear));
  if (!found || found.length + added.size > maxCandidates || allowance.isSpent) return null;
  const late = (await narrowed(await searchAdded(added, page, criterion))) ?? [];
  return allowance.isSpent ? null : addTrails(new Map(), [...found, ...late], page);
}

/** A field for a date or a time may have any role. */
function criterionOf({ roles, name }: Sought): Criterion {
  const numbers = roles.flatMap(numbersOfRole);
  const withFields = roles.includes("textbox");
  const rules: Rule[] = [{ roles: numbers }, ...(withFields ? [{ states: ["editable"] } as const] : [])];
  const fits = async (node: Node): Promise<boolean> =>
    numbers.includes(await node.role()) || (withFields && (await node.states()).has("editable"));
  return { rules, fits, most: name === null ? maxCandidates : Infinity };
}

/** What has no name of its own may get one from elsewhere, and a field also goes by its placeholder. */
async function mayBeCalled(node: Node, { roles, name: wanted }: Sought): Promise<boolean> {
  if (wanted === null) return true;
  const fields = roles.filter((role) => fieldRoles.includes(role));
  const [name, description, role] = await Promise.all([node.name(), node.description(), fields[0] && node.role()]);
  const stem = withoutEnding(normalize(wanted));
  const isField = role !== undefined && fields.includes(publicRole(role));
  return isField || name === "" || [name, description].some((text) => normalize(text).includes(stem));
}
