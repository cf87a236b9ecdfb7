import { atspiRole } from "../../accessibility/roles.js";
import { filterAsync } from "../../base/async.js";
import { controlRoles, type Role, rowRoles } from "../../contract/roles.js";
import { withoutWrappers } from "../query/match.js";
import type { Element } from "./element.js";
import { fillsItsView } from "./modal.js";
import { isAnonymous, isCanvas, nameOf, roleOf } from "./naming.js";
import { scrollOf } from "./scroll-position.js";

/** A node of a tree from which what does not matter has been taken out. */
export interface Branch {
  readonly element: Element;
  readonly children: Branch[];
  /** For a line of text: its words. The element is then its first part, or what it stands in. */
  readonly words?: string;
  /** Whether more of it is scrolled out of view. */
  readonly folded?: boolean;
}

/** What stays: controls with their landmarks and the texts among them, or everything. */
export type Detail = "texts" | "all";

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

const mayBeScripted = new Set<Role>(["article", "generic", "group", "heading", "img", "paragraph"]);
const maxFaceParts = 4;
const clickActions = new Set(["activate", "click", "press"]);

/** Whether a person can work it. */
export async function isOperable(element: Element): Promise<boolean> {
  const [role, states] = await Promise.all([element.role(), element.node.states()]);
  const isFace = role === "button" && (await element.parent?.role()) === "combobox";
  if (controlRoles.has(role)) return role !== "scrollbar" && !isFace;
  const inPage = element.space.document !== null;
  if (rowRoles.has(role) && inPage) return states.has("focusable") || states.has("selectable") || takesClicks(element);
  if (rowRoles.has(role)) return (await nameOf(element)) !== "" || (await element.node.actions()).includes("toggle");
  // A page can make a control of any element.
  if (inPage) return isScripted(element, role);
  if (element.frame.window.kind !== "panel") {
    const isItem = states.has("selectable") || states.has("focusable");
    if (role === "menu") return isItem && element.node.id !== element.space.popup?.id && (await nameOf(element)) !== "";
    return isItem && (role === "img" || (isAnonymous(role) && (await isFaceOnly(element)))) && takesClicks(element);
  }
  if (!states.has("focusable")) return false;
  // GNOME Shell's buttons have all sorts of roles. Everything there is focusable, and what takes clicks is enabled.
  return states.enabled && (!isAnonymous(role) || (await nameOf(element)) !== "");
}

async function isScripted(element: Element, role: Role): Promise<boolean> {
  const [number, states] = await Promise.all([element.node.role(), element.node.states()]);
  // A frame takes the focus for its page, and a label takes clicks for its field.
  if (number === atspiRole.internalFrame || number === atspiRole.label) return false;
  if (states.has("focusable") && isAnonymous(role)) return true;
  // Where runs of text have no nodes, one that has a node is an element.
  const isElement = role === "label" ? element.toolkit.keepsTextInContainers : mayBeScripted.has(role);
  return isElement && takesClicks(element);
}

/** A pane that holds controls may have an action too. */
async function isFaceOnly(element: Element): Promise<boolean> {
  if ((await element.node.childCount()) > maxFaceParts) return false;
  const roles = await Promise.all((await element.children()).map((child) => child.role()));
  return roles.every((role) => role === "label" || role === "img");
}

/** Whether its first action is a click of its own. One that fills its view only listens for what is inside it. */
async function takesClicks(element: Element): Promise<boolean> {
  return !fillsItsView(element) && clickActions.has((await element.node.firstAction()).toLowerCase());
}

/** `nodes` are in the order of their trees. One whose parent is not among them is a root. */
export function treeOf(nodes: readonly Element[]): Branch[] {
  const whole = new Map(nodes.map((element) => [element, { element, children: [] } as Branch]));
  const roots: Branch[] = [];
  for (const branch of whole.values()) {
    const { parent } = branch.element;
    ((parent && whole.get(parent)?.children) ?? roots).push(branch);
  }
  return roots;
}

/** The buttons and cells that are only around a second one. */
export async function wrappersAmong(nodes: readonly Element[]): Promise<Set<Element>> {
  const wrappable = await filterAsync(nodes, async (element) => ["button", "cell"].includes(await element.role()));
  const wrappers = new Set(wrappable);
  for (const element of await withoutWrappers(wrappable)) wrappers.delete(element);
  return wrappers;
}

/** The tree in the app's own order, in view or not. A root always stays. */
export async function outlineOf(nodes: readonly Element[], detail: Detail): Promise<Branch[]> {
  const roots = treeOf(nodes);
  if (detail === "all") return roots;
  const wrappers = await wrappersAmong(nodes);
  async function pruned({ element, children: all }: Branch, isRoot = false): Promise<Branch[]> {
    const children = (await Promise.all(all.map((child) => pruned(child)))).flat();
    const kept =
      isRoot || (!wrappers.has(element) && ((await stays(element, children.length)) || (await isText(element))));
    return kept ? [{ element, children }] : children;
  }
  return (await Promise.all(roots.map((root) => pruned(root, true)))).flat();
}

/** Whether it is a control, or a landmark around so many `children` that stay. */
export async function stays(element: Element, children: number): Promise<boolean> {
  const role = await roleOf(element);
  if (await isBlankCell(element)) return false;
  if (notable.has(role) || (await isCanvas(element)) || (await isOperable(element)) || (await element.unlisted()))
    return true;
  if ((await scrollOf(element)) !== null) return true;
  if (role === "alert")
    return children > 0 || (await nameOf(element)) !== "" || (await element.toolkit.looseText(element)) !== "";
  if (landmarks.has(role)) return children > 0;
  if (rowRoles.has(role) && children > 1) return true;
  const mayStay = notableByName.has(role) || (children > 0 && isAnonymous(role));
  return mayStay && (await nameOf(element)) !== "";
}

async function isText(element: Element): Promise<boolean> {
  const [role, name] = await Promise.all([element.role(), nameOf(element)]);
  if (landmarks.has(role) || (await isBlankCell(element))) return false;
  if (role === "label") return name !== "" && !(await repeats(element, name));
  return name !== "" || (await element.toolkit.looseText(element)) !== "";
}

/** A spreadsheet has hundreds in view, each named after its place. */
export async function isBlankCell(element: Element): Promise<boolean> {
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
