import { borrowedName } from "../accessibility/borrowed-name.js";
import { atspiRole } from "../accessibility/roles.js";
import { publicStates } from "../accessibility/states.js";
import { controlRoles, type Role } from "../contract/roles.js";
import type { Placed } from "./placed.js";

export const fold = (text: string): string => text.normalize("NFC").toLowerCase().replace(/\s+/g, " ").trim();

const isWindow = ({ parent, frame }: Placed): boolean => !parent && frame.window.kind === "window";

/** The role that callers see. Qt's top level can be a mere filler. */
export async function roleOf(placed: Placed): Promise<Role> {
  const role = await placed.role();
  return isWindow(placed) && isAnonymous(role) ? "window" : role;
}

export const isAnonymous = (role: Role): boolean => role === "generic" || role === "group";

/** The name that callers see. GTK 3 leaves a field's name to its label, and a window's to its title bar. */
export async function nameOf(placed: Placed): Promise<string> {
  const [own, role] = await Promise.all([placed.name(), placed.role()]);
  // Qt calls a drop-down by its value.
  const byValue = role === "combobox" && placed.frame.toolkit === "qt";
  if (own && !byValue) return own;
  if (isWindow(placed)) return placed.frame.window.title;
  if (role === "listitem" && !placed.space.document) return borrowedName(placed.node);
  const [label] = controlRoles.has(role) ? await placed.node.labels() : [];
  return (await label?.name()) || own;
}

/** Its own name first. A placeholder or a tooltip counts as a name too. */
export async function namesOf(placed: Placed): Promise<string[]> {
  const { node } = placed;
  const [name, description, attributes] = await Promise.all([nameOf(placed), node.description(), node.attributes()]);
  return [name, description, attributes.placeholder ?? "", attributes["placeholder-text"] ?? ""];
}

/** The id that its developer gave it, or nothing. */
export async function idOf({ node, space, frame }: Placed): Promise<string> {
  if (space.document) return (await node.attributes()).id ?? "";
  const id = await node.accessibleId();
  // Qt gives the path of object names from the app down.
  return frame.toolkit === "qt" ? id.slice(id.lastIndexOf(".") + 1) : id;
}

/** GTK 4 gives a field that merely hides its text the ordinary role and its true text. Only its first glyph gives it away. */
export async function isPassword(placed: Placed): Promise<boolean> {
  const { node, frame } = placed;
  if ((await node.role()) === atspiRole.passwordText) return true;
  if (frame.toolkit !== "gtk4" || (await placed.role()) !== "textbox" || (await node.states()).has("multiLine"))
    return false;
  const first = await node.text(1);
  const drawn = first ? await node.firstGlyph() : "";
  return drawn !== "" && (/^[•●]/.test(drawn) || !drawn.startsWith(first ?? ""));
}

export async function statesOf(placed: Placed): Promise<string[]> {
  const [states, role, hides] = await Promise.all([placed.node.states(), placed.node.role(), isPassword(placed)]);
  const own = publicStates(states, hides ? atspiRole.passwordText : role);
  // GTK 4 selects what is around a cell.
  const around = placed.frame.toolkit === "gtk4" && (await placed.role()) === "cell" ? placed.parent : null;
  if (!states.has("selected") && (await around?.node.states())?.has("selected")) own.push("selected");
  return states.enabled && !(await placed.enabled()) ? ["disabled", ...own] : own;
}

/** A control that is merely covered or scrolled out of view counts as shown. GTK 3 says the same of a closed menu. */
export async function isShown(placed: Placed): Promise<boolean> {
  const states = await placed.node.states();
  return states.has("showing") || (placed.frame.toolkit !== "gtk3" && states.has("visible")) || isRowOutOfView(placed);
}

/** Qt says that a row is hidden when it is only scrolled out of view. One that is filtered out has no box. */
export async function isRowOutOfView({ frame, box, parent }: Placed): Promise<boolean> {
  return frame.toolkit === "qt" && box !== null && parent !== null && parent.managesRows();
}

/** Enough to keep an app busy. More work under way at once only keeps the garbage collector busy. */
const batch = 256;

/** `map` for work that has to ask the app. */
export async function inBatches<Item, Result>(
  items: readonly Item[],
  work: (item: Item, index: number) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (let first = 0; first < items.length; first += batch) {
    results.push(
      ...(await Promise.all(items.slice(first, first + batch).map((item, index) => work(item, first + index)))),
    );
  }
  return results;
}

/** `filter` for a test that has to ask the app. */
export async function those<Item>(items: readonly Item[], test: (item: Item) => Promise<boolean>): Promise<Item[]> {
  const passed = await inBatches(items, test);
  return items.filter((_, index) => passed[index]);
}
