import { controlRoles } from "../contract/roles.js";
import type { Query } from "../contract/target.js";
import type { Placed } from "./placed.js";

const fold = (text: string): string => text.normalize("NFC").toLowerCase().replace(/\s+/g, " ").trim();

/** A placeholder or a tooltip counts as a name. */
async function namesOf(placed: Placed): Promise<string[]> {
  const { node } = placed;
  const [name, description, attributes] = await Promise.all([placed.name(), node.description(), node.attributes()]);
  return [name, description, attributes.placeholder ?? "", attributes["placeholder-text"] ?? ""].map(fold);
}

async function named(nodes: Placed[], name: string | null): Promise<Placed[]> {
  if (name === null) return nodes;
  const wanted = fold(name);
  const names = await Promise.all(nodes.map(namesOf));
  const those = (test: (own: string[]) => boolean): Placed[] => nodes.filter((_, index) => test(names[index] ?? []));
  if (wanted === "") return those(([own]) => own === "");
  const tiers = [
    those(([own]) => own === wanted),
    those((own) => own.includes(wanted)),
    those((own) => own.some((text) => text.includes(wanted))),
  ];
  return tiers.find((tier) => tier.length > 0) ?? [];
}

/** Exact names beat substrings. With `anyControl`, a name that the given role lacks is tried on every control. */
export async function match(nodes: Placed[], query: Query, anyControl: boolean): Promise<Placed[]> {
  const roles = await Promise.all(nodes.map((node) => node.role()));
  const ofRole = nodes.filter((_, index) => roles[index] === query.role);
  let matches = await named(ofRole, query.name);
  if (matches.length === 0 && anyControl && query.name !== null) {
    const controls = nodes.filter((_, index) => controlRoles.has(roles[index] ?? "generic"));
    matches = await named(controls, query.name);
  }
  return withoutWrappers(matches);
}

export async function isExactly(placed: Placed, { role, name }: Query): Promise<boolean> {
  return name !== null && (await placed.role()) === role && fold(await placed.name()) === fold(name);
}

/** GTK 4 wraps a menu button's toggle in a second button of the same name and size, which is one control to a person. */
function withoutWrappers(matches: Placed[]): Placed[] {
  const wrappers = new Set(
    matches.flatMap(({ parent, extents }) =>
      extents && parent?.extents?.width === extents.width && parent.extents.height === extents.height ? parent : [],
    ),
  );
  return matches.filter((placed) => !wrappers.has(placed));
}
