import { borrowedName } from "../../accessibility/borrowed-name.js";
import { atspiRole, publicRole } from "../../accessibility/roles.js";
import { publicStates } from "../../accessibility/states.js";
import { controlRoles, type Role } from "../../contract/roles.js";
import { centre, right, sameRect } from "../../geometry/rect.js";
import type { Element } from "./element.js";

const isWindow = ({ parent, frame }: Element): boolean => !parent && frame.window.kind === "window";

/** Anything smaller is a swatch, a ruler or a preview. In layout units. */
const leastCanvas = { width: 120, height: 60 };

/** The role that callers see. A top level can call itself a mere filler, and so can what an app draws itself. */
export function roleOf(element: Element): Promise<Role> {
  if (isWindow(element)) return element.role().then((role) => (isAnonymous(role) ? "window" : role));
  return isLarge(element) ? isCanvas(element).then((is) => (is ? "canvas" : element.role())) : element.role();
}

export const isLarge = ({ box }: Element): boolean =>
  box !== null && box.width >= leastCanvas.width && box.height >= leastCanvas.height;

/** Whether it is a page, a grid or a list that its app draws without elements. Unlike a spacer, that takes the focus. */
export async function isCanvas(element: Element): Promise<boolean> {
  const { node, space, parent, frame } = element;
  if (!isLarge(element) || !parent || frame.window.kind !== "window" || (await node.childCount()) > 0) return false;
  const role = await element.role();
  if (role === "canvas") return true;
  return isAnonymous(role) && !space.document && (await node.states()).has("focusable") && !(await node.has("Text"));
}

export const isAnonymous = (role: Role): boolean => role === "generic" || role === "group";

/** The name that callers see. A field may leave its name to its label, and a window to its title bar. */
export function nameOf(element: Element): Promise<string> {
  return (element.shownName ??= readName(element));
}

async function readName(element: Element): Promise<string> {
  const [own, role] = await Promise.all([element.name(), element.role()]);
  const byValue = role === "combobox" && (await isNamedByValue(element, own));
  if (own && !fields.has(role)) return own;
  if (own && !byValue) return (await isGroupsName(element, role, own)) ? (await labelBeside(element)) || own : own;
  if (isWindow(element)) return element.frame.window.title;
  if (role === "listitem" && !element.space.document) return borrowedName(element.node);
  if (!controlRoles.has(role) || role === "scrollbar") return own;
  const [label] = await element.node.labels();
  const given = (await label?.name()) ?? "";
  if (given && !(await isGroupsName(element, role, given))) return given;
  return (fields.has(role) && (await labelBeside(element))) || given || own || standInName(element, role);
}

/** Some toolkits always do that, and others where the app has given it no name. */
async function isNamedByValue(dropDown: Element, name: string): Promise<boolean> {
  const { toolkit, space } = dropDown;
  return (
    toolkit.namesDropDownByValue ||
    (name !== "" && !space.document && (await dropDown.node.selectedChild().then((option) => option?.name())) === name)
  );
}

const fields = new Set<Role>(["combobox", "spinbutton", "textbox"]);

/** A toolkit may name every field that has no label of its own after the box that they are all in. */
async function isGroupsName({ parent, space }: Element, role: Role, name: string): Promise<boolean> {
  if (!fields.has(role) || space.document || !parent) return false;
  return (await parent.role()) === "group" && (await parent.name()) === name;
}

/** The label that stands just before a field on its line, in an app that has not tied the two together. */
async function labelBeside({ parent, box, space }: Element): Promise<string> {
  if (!parent || !box || space.document || (await parent.unlisted())) return "";
  const before = (await parent.children()).flatMap((sibling) => {
    const other = sibling.box;
    const isBefore = other && right(other) <= box.x + 1 && Math.abs(centre(other).y - centre(box).y) < box.height / 4;
    return isBefore ? { sibling, end: right(other) } : [];
  });
  const [nearest] = before.sort((a, b) => b.end - a.end);
  const isLabel = nearest && (await nearest.sibling.role()) === "label" && !(await nearest.sibling.node.isHidden());
  return isLabel ? nearest.sibling.name() : "";
}

const shortTooltip = 40;

/** What is inside these is their value, or a whole page. */
const withOtherContent = new Set<Role>(["combobox", "slider", "spinbutton", "tab", "textbox"]);

/** For a control that has no name and no label: the words on it, or else its tooltip or its placeholder. */
async function standInName(element: Element, role: Role): Promise<string> {
  const { node, parent, box } = element;
  const inside = withOtherContent.has(role) ? "" : await borrowedName(node);
  if (inside) return inside;
  // A tool bar's item has the tooltip, and is no more than a box around its button.
  const isWrapped = parent?.box && box && sameRect(parent.box, box, 1) && isAnonymous(await roleOf(parent));
  const described = (await node.description()) || (isWrapped ? await parent.node.description() : "");
  const [line = ""] = described.trim().split("\n");
  // A long one may start with a title, as in "Crop Tool: Remove edge areas from image or layer".
  const tooltip = line.length > shortTooltip ? line.replace(/(?<=^.{4,}?): .*/, "") : line;
  if (tooltip || role !== "textbox") return tooltip;
  const attributes = await node.attributes();
  return attributes.placeholder ?? attributes["placeholder-text"] ?? "";
}

/** Its own name first. A placeholder or a tooltip counts as a name too. */
export async function namesOf(element: Element): Promise<string[]> {
  const { node } = element;
  const [name, description, attributes] = await Promise.all([nameOf(element), node.description(), node.attributes()]);
  return [name, description, attributes.placeholder ?? "", attributes["placeholder-text"] ?? ""];
}

export async function isPassword(element: Element): Promise<boolean> {
  return (await element.node.role()) === atspiRole.passwordText || element.toolkit.hidesText(element);
}

export const isCheckState = (state: string): boolean => ["checked", "unchecked", "mixed"].includes(state);

export async function statesOf(element: Element): Promise<string[]> {
  const [states, role, hides] = await Promise.all([element.node.states(), element.node.role(), isPassword(element)]);
  const own = publicStates(states, hides ? atspiRole.passwordText : role);
  if (!states.has("selected") && (await element.toolkit.isSelected(element))) own.push("selected");
  if (!own.some(isCheckState) && (await element.toolkit.isCheckCell(element))) own.push("unchecked");
  const isDialog = element.parent !== null && ["dialog", "alert"].includes(publicRole(role));
  if (isDialog && !own.includes("modal") && (await element.toolkit.isModalDialog(element))) own.push("modal");
  const others = own.filter((state) => state !== "disabled");
  return (await element.enabled()) ? others : ["disabled", ...others];
}

/** A control that is merely covered or scrolled out of view counts as shown. */
export async function isShown(element: Element): Promise<boolean> {
  const { node, toolkit } = element;
  const states = await node.states();
  return (
    states.has("showing") || (toolkit.visibleMeansShown && states.has("visible")) || toolkit.isRowOutOfView(element)
  );
}

/** Whether it is drawn and, as far as its toolkit says, within its view. */
export async function isShowing(element: Element): Promise<boolean> {
  return (await element.node.states()).has("showing") || element.toolkit.isOverlooked(element);
}
