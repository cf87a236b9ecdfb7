import { filterAsync, mapAsync } from "../../base/async.js";
import { normalize, plainSpelling, withoutEnding } from "../../base/spelling.js";
import { type Address, addressIn } from "../../contract/cells.js";
import { limits } from "../../contract/limits.js";
import { controlRoles, type Role, roleNamed, rowRoles } from "../../contract/roles.js";
import type { Filter, Step } from "../../contract/selector.js";
import { lastStep, type Query } from "../../contract/target.js";
import { textOf, valueOf } from "../tree/content.js";
import type { Element } from "../tree/element.js";
import { isAnonymous, isShown, nameOf, namesOf, roleOf, statesOf } from "../tree/naming.js";
import { cellsAtAddress } from "../tree/table.js";
import { isPartlyRead } from "../tree/walk.js";
import { standInsFor } from "./sought.js";

/** Exact names beat substrings. With `anyControl`, a name that the given role lacks is tried on every control. */
export async function match(nodes: Element[], query: Query, anyControl: boolean): Promise<Element[]> {
  // What a modal dialog is in cannot match, but may still say where a match is.
  const surroundings = query.steps.length > 1 ? [...new Set(nodes.flatMap(({ lineage }) => lineage.toReversed()))] : [];
  let matches: Element[] | null = null;
  for (const step of query.steps) {
    const last = step === lastStep(query);
    const pool = last ? nodes : surroundings;
    const outer: Set<Element> | null = matches && new Set(matches);
    const inside: Element[] = outer ? await filterAsync(pool, (element) => isIn(element, outer, step.child)) : pool;
    const fitting = await fit(inside, step, anyControl && last);
    const distinct: Element[] = last ? await withoutOwnRows(await withoutWrappers(fitting)) : fitting;
    matches = step.nth === null ? distinct : distinct.slice(step.nth - 1, step.nth);
  }
  return matches ?? [];
}

/** The same in a walk that may have left parts unread. The text of a container is made of all that is inside it. */
export function matchInRead(nodes: Element[], query: Query, anyControl: boolean): Promise<Element[]> {
  const readsText = query.steps.some(({ words }) => words !== null);
  return match(readsText ? nodes.filter((element) => !isPartlyRead(element)) : nodes, query, anyControl);
}

/** Toolkits put unnamed boxes around everything, and those do not come between a parent and its child. */
async function isIn({ parent }: Element, outer: Set<Element>, asChild: boolean): Promise<boolean> {
  for (let above = parent; above; above = above.parent) {
    if (outer.has(above)) return true;
    if (asChild && (!isAnonymous(await roleOf(above)) || (await nameOf(above)) !== "")) return false;
  }
  return false;
}

async function fit(nodes: Element[], { role, name, words, filters }: Step, anyControl: boolean): Promise<Element[]> {
  const filtered = async (some: Element[]): Promise<Element[]> =>
    filters.length === 0
      ? some
      : filterAsync(some, async (element) =>
          (await Promise.all(filters.map((each) => passes(element, each)))).every(Boolean),
        );
  const ofRole = await filtered(
    role ? await filterAsync(nodes, async (element) => (await roleOf(element)) === role) : nodes,
  );
  if (words !== null) return holding(ofRole, normalize(words));
  if (name === null) return ofRole;
  const matches = await named(ofRole, name);
  const address = addressIn({ role, name });
  if (address) return filtered(await byNameOrAddress(matches, normalize(name), nodes, address));
  if (matches.length > 0 || !anyControl) return matches;
  const roles = standInsFor(role);
  if (!roles) return [];
  const like = await named(
    await filtered(await filterAsync(nodes, async (each) => roles.has(await each.role()))),
    name,
  );
  return roles === rowRoles
    ? like.filter((row) => !like.some((outer) => outer !== row && row.within(outer.node)))
    : like;
}

/** `cell "B3"` is never B30. It is the cell that has that name or text, or else the one at that address. */
async function byNameOrAddress(
  like: Element[],
  wanted: string,
  nodes: Element[],
  address: Address,
): Promise<Element[]> {
  const exact = await filterAsync(like, async (cell) => normalize(await nameOf(cell)) === wanted);
  const addressed = exact.length > 0 ? exact : await cellsAtAddress(nodes, address);
  return addressed.length > 0 ? addressed : like;
}

/** Those that go by a name, or else by the closest thing to it that any does. */
export async function named(nodes: Element[], name: string): Promise<Element[]> {
  const written = await mapAsync(nodes, namesOf);
  const names = written.map((own) => own.map(normalize));
  const where = (test: (own: string[]) => boolean): Element[] => nodes.filter((_, index) => test(names[index] ?? []));
  const wanted = normalize(name);
  if (wanted === "") return where(([own]) => own === "");
  const isSign = !/[\p{L}\d]/u.test(wanted);
  const stem = withoutEnding(wanted);
  const tiers = [
    // A keyboard on screen has a key for each kind of quote.
    nodes.filter((_, index) => written[index]?.[0]?.toLowerCase() === name.toLowerCase() && isSign),
    where(([own]) => own === wanted),
    where(([own = ""]) => withoutEnding(own) === stem),
    where((own) => own.map(withoutEnding).includes(stem)),
    where((own) => own.some((text) => text.includes(stem))),
  ];
  return tiers.find((tier) => tier.length > 0) ?? [];
}

/** The innermost that hold the words. Those that say nothing else beat those that do. */
async function holding(nodes: Element[], words: string): Promise<Element[]> {
  const says = async (element: Element): Promise<string[]> => [
    normalize(await textOf(element)),
    normalize(await element.name()),
  ];
  const holders = await filterAsync(
    nodes,
    async (each) => (await isShown(each)) && (await says(each)).join("\n").includes(words),
  );
  const outer = new Set(holders.flatMap(({ lineage }) => lineage.slice(1)));
  const innermost = holders.filter((element) => !outer.has(element));
  const exact = await filterAsync(innermost, async (element) => (await says(element)).includes(words));
  return exact.length > 0 ? exact : innermost;
}

async function passes(element: Element, filter: Filter): Promise<boolean> {
  const { field, operator, value } = filter;
  switch (field) {
    case "name":
      return compares(await nameOf(element), filter);
    case "description":
      return compares(await element.node.description(), filter);
    case "id":
      return compares(await element.toolkit.id(element), filter);
    case "role":
      return compares(await roleOf(element), { ...filter, value: (operator === "=" && roleNamed(value)) || value });
    case "value": {
      const own = (await valueOf(element, limits.nodeCharacters)).value;
      return own !== undefined && compares(String(own), filter);
    }
    case "enabled":
      return String(await element.enabled()) === value;
    default:
      return String((await statesOf(element)).includes(field)) === value;
  }
}

export function compares(text: string, { field, operator, value }: Filter): boolean {
  const spelled = field === "name" || field === "description" ? plainSpelling : (each: string) => each.normalize("NFC");
  if (operator === "=") return spelled(text) === spelled(value);
  const [whole, part] = [text, value].map((each) => spelled(each).toLowerCase()) as [string, string];
  if (operator === "*=") return whole.includes(part);
  return operator === "^=" ? whole.startsWith(part) : whole.endsWith(part);
}

/** Whether a name is the whole of what was asked for. */
export const isCalled = (name: string, wanted: string): boolean =>
  withoutEnding(normalize(name)) === withoutEnding(normalize(wanted));

export async function isExactly(element: Element, query: Query): Promise<boolean> {
  const { role, name, words, filters } = lastStep(query);
  if (words !== null)
    return (
      normalize(await textOf(element)) === normalize(words) || normalize(await element.name()) === normalize(words)
    );
  if (name === null) return filters.some(({ field, operator }) => ["id", "name"].includes(field) && operator === "=");
  return (await roleOf(element)) === role && isCalled(await nameOf(element), name);
}

/** A button inside a second button, or a cell inside a second cell, is one control to a person. */
export async function withoutWrappers(matches: Element[]): Promise<Element[]> {
  const all = new Set(matches);
  const wrapped = await filterAsync(matches, async (element) => {
    const { parent, extents, toolkit } = element;
    if (!parent || !all.has(parent) || (await parent.role()) !== (await element.role())) return false;
    if (extents && parent.extents?.width === extents.width && parent.extents.height === extents.height) return true;
    return toolkit.isWrapped(element);
  });
  const wrappers = new Set(wrapped.map(({ parent }) => parent));
  return matches.filter((element) => !wrappers.has(element));
}

/** A row of settings may take the role of its control. */
const standsForItsControl = new Set<Role>([...rowRoles, "checkbox", "combobox", "radio", "spinbutton", "switch"]);

/** A row and the one control in it that has its name are one thing to a person. The control stands for both. */
async function withoutOwnRows(matches: Element[]): Promise<Element[]> {
  const all = new Set(matches);
  const controlsIn = new Map<Element, number>();
  const count = async (control: Element): Promise<void> => {
    const row = control.lineage.slice(1).find((each) => all.has(each) && each.space.popup === control.space.popup);
    if (!row) return;
    const [role, name, rowRole, rowName] = await Promise.all([
      control.role(),
      nameOf(control),
      row.role(),
      nameOf(row),
    ]);
    const isOwn = controlRoles.has(role) && !role.startsWith("menuitem") && name !== "" && name === rowName;
    if (isOwn && standsForItsControl.has(rowRole)) controlsIn.set(row, (controlsIn.get(row) ?? 0) + 1);
  };
  await mapAsync(matches, count);
  return matches.filter((element) => controlsIn.get(element) !== 1);
}
