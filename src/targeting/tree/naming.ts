import { borrowedName } from "../../accessibility/borrowed-name.js";
import { atspiRole } from "../../accessibility/roles.js";
import { publicStates } from "../../accessibility/states.js";
import { controlRoles, type Role } from "../../contract/roles.js";
import type { Element } from "./element.js";

export const normalize = (text: string): string => text.normalize("NFC").toLowerCase().replace(/\s+/g, " ").trim();

const isWindow = ({ parent, frame }: Element): boolean => !parent && frame.window.kind === "window";

/** The role that callers see. Qt's top level can be a mere filler. */
export async function roleOf(element: Element): Promise<Role> {
  const role = await element.role();
  return isWindow(element) && isAnonymous(role) ? "window" : role;
}

export const isAnonymous = (role: Role): boolean => role === "generic" || role === "group";

/** The name that callers see. GTK 3 leaves a field's name to its label, and a window's to its title bar. */
export async function nameOf(element: Element): Promise<string> {
  const [own, role] = await Promise.all([element.name(), element.role()]);
  // Qt calls a drop-down by its value.
  const byValue = role === "combobox" && element.frame.toolkit === "qt";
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

/** The id that its developer gave it, or nothing. */
export async function idOf({ node, space, frame }: Element): Promise<string> {
  if (space.document) return (await node.attributes()).id ?? "";
  const id = await node.accessibleId();
  // Qt gives the path of object names from the app down.
  return frame.toolkit === "qt" ? id.slice(id.lastIndexOf(".") + 1) : id;
}

/** GTK 4 gives a field that merely hides its text the ordinary role and its true text. Only its first glyph gives it away. */
export async function isPassword(element: Element): Promise<boolean> {
  const { node, frame } = element;
  if ((await node.role()) === atspiRole.passwordText) return true;
  if (frame.toolkit !== "gtk4" || (await element.role()) !== "textbox" || (await node.states()).has("multiLine"))
    return false;
  const first = await node.text(1);
  const drawn = first ? await node.firstGlyph() : "";
  return drawn !== "" && (/^[•●]/.test(drawn) || !drawn.startsWith(first ?? ""));
}

export async function statesOf(element: Element): Promise<string[]> {
  const [states, role, hides] = await Promise.all([element.node.states(), element.node.role(), isPassword(element)]);
  const own = publicStates(states, hides ? atspiRole.passwordText : role);
  // GTK 4 selects what is around a cell.
  const around = element.frame.toolkit === "gtk4" && (await element.role()) === "cell" ? element.parent : null;
  if (!states.has("selected") && (await around?.node.states())?.has("selected")) own.push("selected");
  return states.enabled && !(await element.enabled()) ? ["disabled", ...own] : own;
}

/** A control that is merely covered or scrolled out of view counts as shown. GTK 3 says the same of a closed menu. */
export async function isShown(element: Element): Promise<boolean> {
  const states = await element.node.states();
  return (
    states.has("showing") || (element.frame.toolkit !== "gtk3" && states.has("visible")) || isRowOutOfView(element)
  );
}

/** Qt says that a row is hidden when it is only scrolled out of view. One that is filtered out has no box. */
export async function isRowOutOfView({ frame, box, parent }: Element): Promise<boolean> {
  return frame.toolkit === "qt" && box !== null && parent !== null && parent.managesRows();
}
