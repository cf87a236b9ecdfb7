import { addressIn } from "../../contract/cells.js";
import { controlRoles, type Role, rowRoles } from "../../contract/roles.js";
import { lastStep, type Query } from "../../contract/target.js";
import type { Sought } from "../tree/sought.js";

/** The roles among which a name is tried when its own role has no match. */
export function standInsFor(role: Role | null): ReadonlySet<Role> | null {
  // What is an item of a tree to a person is a cell in one toolkit, and an item of a list in another.
  if (role && rowRoles.has(role)) return rowRoles;
  // Only a control stands in for a control. A file called Delete that is not there must not be taken for the Delete button.
  return !role || controlRoles.has(role) ? controlRoles : null;
}

/** Null for a query whose matches cannot be told by their role and name. `anyControl` is as for `match`. */
export function soughtBy(query: Query, anyControl: boolean): Sought | null {
  const { role, name, filters } = lastStep(query);
  const outer = query.steps.slice(0, -1);
  // Words are found in the text of a container, and a count depends on all that comes before.
  if (query.steps.some(({ words }) => words !== null) || outer.some(({ nth }) => nth !== null)) return null;
  if (role === null || role === "generic" || addressIn({ role, name })) return null;
  const standIns = anyControl && name !== null ? standInsFor(role) : null;
  return {
    roles: [...(standIns ?? [role])],
    name: name ?? filters.find(({ field }) => field === "name")?.value ?? null,
  };
}
