import { borrowedName } from "../../accessibility/borrowed-name.js";
import { atspiRole } from "../../accessibility/roles.js";
import { publicStates } from "../../accessibility/states.js";
import { controlRoles, type Role } from "../../contract/roles.js";
import type { Element } from "./element.js";

const isWindow = ({ parent, frame }: Element): boolean => !parent && frame.window.kind === "window";

/** The role that callers see. A top level can call itself a mere filler. */
export async function roleOf(element: Element): Promise<Role> {
  const role = await element.role();
  return isWindow(element) && isAnonymous(role) ? "window" : role;
}

export const isAnonymous = (role: Role): boolean => role === "generic" || role === "group";

/** The name that callers see. A field may leave its name to its label, and a window to its title bar. */
export async function nameOf(element: Element): Promise<string> {
  const [own, role] = await Promise.all([element.name(), element.role()]);
  const byValue = role === "combobox" && element.toolkit.namesDropDownByValue;
  if (own && !byValue) return own;
  if (isWindow(element)) return element.frame.window.title;
  if (role === "listitem" && !element.space.document) return borrowedName(element.node);
  const [label] = controlRoles.has(role) ? await element.node.labels() : [];
  return (await label?.name()) || own;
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

export async function statesOf(element: Element): Promise<string[]> {
  const [states, role, hides] = await Promise.all([element.node.states(), element.node.role(), isPassword(element)]);
  const own = publicStates(states, hides ? atspiRole.passwordText : role);
  if (!states.has("selected") && (await element.toolkit.isSelected(element))) own.push("selected");
  return states.enabled && !(await element.enabled()) ? ["disabled", ...own] : own;
}

/** A control that is merely covered or scrolled out of view counts as shown. */
export async function isShown(element: Element): Promise<boolean> {
  const { node, toolkit } = element;
  const states = await node.states();
  return (
    states.has("showing") || (toolkit.visibleMeansShown && states.has("visible")) || toolkit.isRowOutOfView(element)
  );
}
