import { borrowedName } from "../../../accessibility/borrowed-name.js";
import { knownPart, lastKnownOf } from "../../../accessibility/last-known.js";
import { Node } from "../../../accessibility/node.js";
import { publicRole } from "../../../accessibility/roles.js";
import type { States } from "../../../accessibility/states.js";
import { mapAsync } from "../../../base/async.js";
import type { GoneChange } from "../../../contract/results/acts.js";
import type { Role } from "../../../contract/roles.js";
import type { Toolkit } from "../../../targeting/tree/element.js";
import { isAnonymous } from "../../../targeting/tree/naming.js";
import type { Context } from "../../context.js";
import type { Noted } from "./sift.js";

/** How much of what was known of a part that has gone is looked through. */
const maxRecalled = 500;
const passing = new Set<Role>(["tooltip", "scrollbar", "separator"]);

/** What went from one container. */
export interface Gone {
  /** The outermost of it that had a name, or else the outermost. */
  readonly element: GoneChange["element"];
  /** The `lookOf` each part that is known. */
  readonly looks: readonly string[];
  readonly isPopup: boolean;
}

export interface Whereabouts {
  /** The frames that stayed open, and may be told of: each one's profile, by its id. */
  readonly frames: ReadonlyMap<string, Toolkit>;
  /** Whether what hangs in no frame, as a context menu, may be told of: the app has no other window. */
  readonly allStayed: boolean;
}

/** The same for a node and for its like that was built in its place. */
export function lookOf(role: number | undefined, name: string, states: States | undefined): string {
  const marks = (["checked", "pressed", "expanded", "selected"] as const).filter((state) => states?.has(state));
  return JSON.stringify([role, knownPart(name), marks]);
}

/** What has gone, as far as can still be told: by what it says if it is only hidden, and by what was known of it. */
export async function goneIn(context: Context, went: readonly Noted[], where: Whereabouts): Promise<Gone[]> {
  const families = new Map<string, Noted[]>();
  for (const each of went) {
    const { node, note, ancestors } = each;
    const isOwn = (note.isPopup && where.allStayed) || ancestors.some(({ id }) => where.frames.has(id));
    if (!isOwn || note.inRestless || where.frames.has(node.id)) continue;
    const key = ancestors[0]?.id ?? node.id;
    families.set(key, [...(families.get(key) ?? []), each]);
  }
  return (await mapAsync([...families.values()], (family) => goneOf(context, family, where))).flat();
}

async function goneOf(context: Context, family: Noted[], where: Whereabouts): Promise<Gone[]> {
  const { node, ancestors } = family[0] as Noted;
  const [parent] = ancestors;
  // The characters of a field may be nodes.
  if (parent && (await parent.states()).has("editable") && publicRole(await parent.role()) === "textbox") return [];
  const known = lastKnownOf(node.peer);
  const parts = family.flatMap((each) => partsOf(each.node, { room: maxRecalled / family.length }));
  if (parent && where.frames.get(parent.id)?.wasTooltip(parts.map(roleOf))) return [];
  const named = parts.filter((part) => known.get(part.path)?.name);
  const element = await goneAs(
    context,
    isAnonymous(roleOf(node)) || !known.get(node.path)?.name
      ? (named.find(({ path }) => /[\p{L}\p{N}]/u.test(known.get(path)?.name ?? "")) ?? node)
      : node,
  );
  // Apps rebuild menus that are closed, such as that of recent files.
  const mayHaveShown = ({ note }: Noted): boolean =>
    note.isPopup || note.parent === null || known.get(note.path)?.states?.has("showing") === true;
  if (element.role.startsWith("menuitem") && !family.some(mayHaveShown)) return [];
  const isPopup = family.some(({ note }) => note.isPopup) || element.role === "menuitem";
  // A box that was never known to hold anything may be a tooltip's, or nothing that was drawn.
  const isBlank = isAnonymous(element.role as Role) && element.name === "" && parts.length === family.length;
  if (passing.has(element.role as Role) || isBlank) return [];
  const looks = named.map(({ path }) =>
    lookOf(known.get(path)?.role, known.get(path)?.name ?? "", known.get(path)?.states),
  );
  return [{ element, looks, isPopup }];
}

const roleOf = ({ peer, path }: Node): Role => publicRole(lastKnownOf(peer).get(path)?.role ?? 0);

/** Itself and what was known to be in it, in the order of the tree. */
function partsOf(node: Node, budget: { room: number }): Node[] {
  const children =
    budget.room-- > 0 && roleOf(node) !== "textbox" ? lastKnownOf(node.peer).get(node.path)?.children : [];
  return [
    node,
    ...(children ?? []).flatMap((path) => (budget.room > 0 ? partsOf(new Node(node.peer, path), budget) : [])),
  ];
}

/** A node that has gone reads as empty, and one that is only hidden still answers. */
async function goneAs({ services }: Context, node: Node): Promise<GoneChange["element"]> {
  const given = services.refs.recall(node);
  if (given?.name) return { ref: given.ref, role: given.role, name: given.name };
  const known = { ...lastKnownOf(node.peer).get(node.path) };
  const role = given?.role ?? publicRole(known.role ?? (await node.role()));
  const name = known.name || (await node.name()) || (role === "textbox" ? "" : await borrowedName(node));
  return { ...(given && { ref: given.ref }), role, name: knownPart(name) };
}
