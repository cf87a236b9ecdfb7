import { limits } from "../contract/limits.js";
import { controlRoles, type Role, rowRoles } from "../contract/roles.js";
import { textOf } from "./content.js";
import { withoutWrappers } from "./match.js";
import { isAnonymous, nameOf, roleOf, those } from "./naming.js";
import type { Placed } from "./placed.js";
import { scrollOf } from "./scroll-position.js";

/** A node of a tree from which what does not matter has been taken out. */
export interface Branch {
  readonly placed: Placed;
  readonly children: Branch[];
}

/** What stays: controls and their landmarks, those and the texts among them, or everything. */
export type Detail = "controls" | "texts" | "all";

/** These stay even with nothing in them. */
const notable = new Set<Role>(["dialog", "document", "meter", "progressbar", "terminal", "window"]);
/** These stay if they have a name. */
const notableByName = new Set<Role>(["canvas", "heading", "status"]);
const landmarks = new Set<Role>([
  "form",
  "list",
  "listbox",
  "menu",
  "menubar",
  "region",
  "table",
  "tablist",
  "toolbar",
  "tree",
  "treegrid",
]);

/** Whether a person can work it. */
export async function isOperable(placed: Placed): Promise<boolean> {
  const [role, states] = await Promise.all([placed.role(), placed.node.states()]);
  const isFace = role === "button" && (await placed.parent?.role()) === "combobox";
  if (controlRoles.has(role)) return role !== "scrollbar" && !isFace;
  const inPage = placed.space.document !== null;
  if (rowRoles.has(role) && inPage) return states.has("focusable") || states.has("selectable");
  if (rowRoles.has(role)) return (await nameOf(placed)) !== "" || (await placed.node.actions()).includes("toggle");
  if (!states.has("focusable")) return false;
  // A page can make a control of any element.
  if (placed.frame.window.kind !== "panel") return inPage && isAnonymous(role);
  // GNOME Shell's buttons have all sorts of roles. Everything there is focusable, and what takes clicks is enabled.
  return states.enabled && (!isAnonymous(role) || (await nameOf(placed)) !== "");
}

/** `nodes` are in the order of their trees. One whose parent is not among them is a root, and always stays. */
export async function outlineOf(nodes: readonly Placed[], detail: Detail): Promise<Branch[]> {
  const whole = new Map(nodes.map((placed) => [placed, { placed, children: [] } as Branch]));
  const roots: Branch[] = [];
  for (const branch of whole.values()) {
    const { parent } = branch.placed;
    ((parent && whole.get(parent)?.children) ?? roots).push(branch);
  }
  if (detail === "all") return roots;

  const wrappable = await those(nodes, async (placed) => ["button", "cell"].includes(await placed.role()));
  const wrappers = new Set(wrappable);
  for (const placed of await withoutWrappers(wrappable)) wrappers.delete(placed);

  async function pruned({ placed, children: all }: Branch, isRoot = false): Promise<Branch[]> {
    const children = (await Promise.all(all.map((child) => pruned(child)))).flat();
    const kept = isRoot || (!wrappers.has(placed) && (await stays(placed, children.length, detail)));
    return kept ? [{ placed, children }] : children;
  }
  return (await Promise.all(roots.map((root) => pruned(root, true)))).flat();
}

async function stays(placed: Placed, children: number, detail: Detail): Promise<boolean> {
  const role = await roleOf(placed);
  if (await isBlankCell(placed)) return false;
  if (notable.has(role) || (await isOperable(placed)) || (await placed.unlisted())) return true;
  if ((await scrollOf(placed)) !== null || (role === "alert" && (await textOf(placed)) !== "")) return true;
  if (landmarks.has(role)) return children > 0;
  if (rowRoles.has(role) && children > 1) return true;
  const name = await nameOf(placed);
  if (role === "label") return detail === "texts" && name !== "" && !(await repeats(placed, name));
  if (name !== "") return notableByName.has(role) || (children > 0 && isAnonymous(role)) || detail === "texts";
  // Firefox has no nodes for runs of text.
  return detail === "texts" && placed.frame.toolkit === "firefox" && (await ownWords(placed)) !== "";
}

/** A spreadsheet has hundreds in view, each named after its place. */
async function isBlankCell(placed: Placed): Promise<boolean> {
  const { node, parent } = placed;
  if (!(await parent?.unlisted()) || (await node.text(1)) !== "") return false;
  const states = await node.states();
  return states.has("editable") && !states.has("focused");
}

async function repeats({ lineage }: Placed, name: string): Promise<boolean> {
  return (await Promise.all(lineage.slice(1, 4).map(nameOf))).includes(name);
}

/** The text of a node that has no name, without that of its children. */
export async function ownWords(placed: Placed): Promise<string> {
  if (!placed.space.document || controlRoles.has(await placed.role())) return "";
  return ((await placed.node.text(limits.textBytes + 1)) ?? "").replaceAll("\ufffc", "").trim();
}
