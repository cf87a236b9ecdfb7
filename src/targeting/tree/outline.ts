import { filterAsync } from "../../base/async.js";
import { controlRoles, type Role, rowRoles } from "../../contract/roles.js";
import { withoutWrappers } from "../query/match.js";
import { textOf } from "./content.js";
import type { Element } from "./element.js";
import { isAnonymous, nameOf, roleOf } from "./naming.js";
import { scrollOf } from "./scroll-position.js";

/** A node of a tree from which what does not matter has been taken out. */
export interface Branch {
  readonly element: Element;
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
export async function isOperable(element: Element): Promise<boolean> {
  const [role, states] = await Promise.all([element.role(), element.node.states()]);
  const isFace = role === "button" && (await element.parent?.role()) === "combobox";
  if (controlRoles.has(role)) return role !== "scrollbar" && !isFace;
  const inPage = element.space.document !== null;
  if (rowRoles.has(role) && inPage) return states.has("focusable") || states.has("selectable");
  if (rowRoles.has(role)) return (await nameOf(element)) !== "" || (await element.node.actions()).includes("toggle");
  if (!states.has("focusable")) return false;
  // A page can make a control of any element.
  if (element.frame.window.kind !== "panel") return inPage && isAnonymous(role);
  // GNOME Shell's buttons have all sorts of roles. Everything there is focusable, and what takes clicks is enabled.
  return states.enabled && (!isAnonymous(role) || (await nameOf(element)) !== "");
}

/** `nodes` are in the order of their trees. One whose parent is not among them is a root, and always stays. */
export async function outlineOf(nodes: readonly Element[], detail: Detail): Promise<Branch[]> {
  const whole = new Map(nodes.map((element) => [element, { element, children: [] } as Branch]));
  const roots: Branch[] = [];
  for (const branch of whole.values()) {
    const { parent } = branch.element;
    ((parent && whole.get(parent)?.children) ?? roots).push(branch);
  }
  if (detail === "all") return roots;

  const wrappable = await filterAsync(nodes, async (element) => ["button", "cell"].includes(await element.role()));
  const wrappers = new Set(wrappable);
  for (const element of await withoutWrappers(wrappable)) wrappers.delete(element);

  async function pruned({ element, children: all }: Branch, isRoot = false): Promise<Branch[]> {
    const children = (await Promise.all(all.map((child) => pruned(child)))).flat();
    const kept = isRoot || (!wrappers.has(element) && (await stays(element, children.length, detail)));
    return kept ? [{ element, children }] : children;
  }
  return (await Promise.all(roots.map((root) => pruned(root, true)))).flat();
}

async function stays(element: Element, children: number, detail: Detail): Promise<boolean> {
  const role = await roleOf(element);
  if (await isBlankCell(element)) return false;
  if (notable.has(role) || (await isOperable(element)) || (await element.unlisted())) return true;
  if ((await scrollOf(element)) !== null || (role === "alert" && (await textOf(element)) !== "")) return true;
  if (landmarks.has(role)) return children > 0;
  if (rowRoles.has(role) && children > 1) return true;
  const name = await nameOf(element);
  if (role === "label") return detail === "texts" && name !== "" && !(await repeats(element, name));
  if (name !== "") return notableByName.has(role) || (children > 0 && isAnonymous(role)) || detail === "texts";
  return detail === "texts" && (await element.toolkit.looseText(element)) !== "";
}

/** A spreadsheet has hundreds in view, each named after its place. */
async function isBlankCell(element: Element): Promise<boolean> {
  const { node, parent } = element;
  if (!(await parent?.unlisted()) || (await node.text(1)) !== "") return false;
  const states = await node.states();
  return states.has("editable") && !states.has("focused");
}

async function repeats({ lineage }: Element, name: string): Promise<boolean> {
  return (await Promise.all(lineage.slice(1, 4).map(nameOf))).includes(name);
}

export function flatten(branches: Branch[]): Branch[] {
  return branches.flatMap((branch) => [branch, ...flatten(branch.children)]);
}
