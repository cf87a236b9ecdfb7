import { limits } from "../contract/limits.js";
import { controlRoles, roleNamed } from "../contract/roles.js";
import type { Filter, Step } from "../contract/selector.js";
import { lastStep, type Query } from "../contract/target.js";
import { textOf, valueOf } from "./content.js";
import { fold, idOf, isAnonymous, isShown, nameOf, namesOf, roleOf, statesOf, those } from "./naming.js";
import type { Placed } from "./placed.js";

/** Exact names beat substrings. With `anyControl`, a name that the given role lacks is tried on every control. */
export async function match(nodes: Placed[], query: Query, anyControl: boolean): Promise<Placed[]> {
  // What a modal dialog is in cannot match, but may still say where a match is.
  const surroundings = query.steps.length > 1 ? [...new Set(nodes.flatMap(({ lineage }) => lineage.toReversed()))] : [];
  let matches: Placed[] | null = null;
  for (const step of query.steps) {
    const last = step === lastStep(query);
    const pool = last ? nodes : surroundings;
    const outer: Set<Placed> | null = matches && new Set(matches);
    const inside: Placed[] = outer ? await those(pool, (placed) => isIn(placed, outer, step.child)) : pool;
    const fitting = await fit(inside, step, anyControl && last);
    const distinct: Placed[] = last ? await withoutWrappers(fitting) : fitting;
    matches = step.nth === null ? distinct : distinct.slice(step.nth - 1, step.nth);
  }
  return matches ?? [];
}

/** Toolkits put unnamed boxes around everything, and those do not come between a parent and its child. */
async function isIn({ parent }: Placed, outer: Set<Placed>, asChild: boolean): Promise<boolean> {
  for (let above = parent; above; above = above.parent) {
    if (outer.has(above)) return true;
    if (asChild && (!isAnonymous(await roleOf(above)) || (await nameOf(above)) !== "")) return false;
  }
  return false;
}

async function fit(nodes: Placed[], { role, name, words, filters }: Step, anyControl: boolean): Promise<Placed[]> {
  const filtered = (some: Placed[]): Promise<Placed[]> =>
    those(some, async (placed) => (await Promise.all(filters.map((each) => passes(placed, each)))).every(Boolean));
  const ofRole = await filtered(role ? await those(nodes, async (placed) => (await roleOf(placed)) === role) : nodes);
  if (words !== null) return holding(ofRole, fold(words));
  if (name === null) return ofRole;
  const matches = await named(ofRole, fold(name));
  if (matches.length > 0 || !anyControl) return matches;
  return named(await filtered(await those(nodes, async (each) => controlRoles.has(await each.role()))), fold(name));
}

export async function named(nodes: Placed[], wanted: string): Promise<Placed[]> {
  const names = await Promise.all(nodes.map(async (placed) => (await namesOf(placed)).map(fold)));
  const where = (test: (own: string[]) => boolean): Placed[] => nodes.filter((_, index) => test(names[index] ?? []));
  if (wanted === "") return where(([own]) => own === "");
  const tiers = [
    where(([own]) => own === wanted),
    where((own) => own.includes(wanted)),
    where((own) => own.some((text) => text.includes(wanted))),
  ];
  return tiers.find((tier) => tier.length > 0) ?? [];
}

/** The innermost that hold the words. Those that say nothing else beat those that do. */
async function holding(nodes: Placed[], words: string): Promise<Placed[]> {
  const says = async (placed: Placed): Promise<string[]> => [fold(await textOf(placed)), fold(await placed.name())];
  const holders = await those(
    nodes,
    async (each) => (await isShown(each)) && (await says(each)).join("\n").includes(words),
  );
  const outer = new Set(holders.flatMap(({ lineage }) => lineage.slice(1)));
  const innermost = holders.filter((placed) => !outer.has(placed));
  const exact = await those(innermost, async (placed) => (await says(placed)).includes(words));
  return exact.length > 0 ? exact : innermost;
}

async function passes(placed: Placed, filter: Filter): Promise<boolean> {
  const { field, operator, value } = filter;
  switch (field) {
    case "name":
      return compares(await nameOf(placed), filter);
    case "description":
      return compares(await placed.node.description(), filter);
    case "id":
      return compares(await idOf(placed), filter);
    case "role":
      return compares(await roleOf(placed), { ...filter, value: (operator === "=" && roleNamed(value)) || value });
    case "value": {
      const own = (await valueOf(placed, limits.nodeCharacters)).value;
      return own !== undefined && compares(String(own), filter);
    }
    case "enabled":
      return String(await placed.enabled()) === value;
    default:
      return String((await statesOf(placed)).includes(field)) === value;
  }
}

export function compares(text: string, { operator, value }: Filter): boolean {
  if (operator === "=") return text.normalize("NFC") === value.normalize("NFC");
  const [whole, part] = [text, value].map((each) => each.normalize("NFC").toLowerCase()) as [string, string];
  if (operator === "*=") return whole.includes(part);
  return operator === "^=" ? whole.startsWith(part) : whole.endsWith(part);
}

export async function isExactly(placed: Placed, query: Query): Promise<boolean> {
  const { role, name, words, filters } = lastStep(query);
  if (words !== null) return fold(await textOf(placed)) === fold(words) || fold(await placed.name()) === fold(words);
  if (name === null) return filters.some(({ field, operator }) => ["id", "name"].includes(field) && operator === "=");
  return (await roleOf(placed)) === role && fold(await nameOf(placed)) === fold(name);
}

/** GTK 4 wraps a menu button's toggle in a second button, and a cell in a second cell, which is one control to a person. */
export async function withoutWrappers(matches: Placed[]): Promise<Placed[]> {
  const all = new Set(matches);
  const wrapped = await those(matches, async (placed) => {
    const { parent, extents, frame } = placed;
    if (!parent || !all.has(parent) || (await parent.role()) !== (await placed.role())) return false;
    if (extents && parent.extents?.width === extents.width && parent.extents.height === extents.height) return true;
    const name = frame.toolkit === "gtk4" ? await placed.name() : "";
    return name !== "" && name === (await parent.name());
  });
  const wrappers = new Set(wrapped.map(({ parent }) => parent));
  return matches.filter((placed) => !wrappers.has(placed));
}
