import { filterAsync } from "../../base/async.js";
import { normalize } from "../../base/spelling.js";
import { TruepointError } from "../../contract/errors.js";
import type { Role } from "../../contract/roles.js";
import { isCalled, named, withoutWrappers } from "../../targeting/query/match.js";
import type { Element } from "../../targeting/tree/element.js";
import { nameOf, namesOf } from "../../targeting/tree/naming.js";
import { opensPopup } from "./states.js";

/** A popover or a browser's panel makes its menu of these. */
const buttonRoles = new Set<Role>(["button", "checkbox", "radio", "switch"]);
/** What apps call the button that stands for a menu bar. No toolkit marks it in any other way. */
const mainMenuNames = /^((open|show) )?((main|primary|application|app|hamburger) )?menu$|^customi[sz]e and control /;

/** Some items have their keyboard shortcut at the end of their name. */
const shortcut = / \(?((ctrl|alt|shift|super|meta)\+\S+|f\d\d?)$/;

/** The ways into a window's menus, and what is open of them. */
export interface Menus {
  /** The items of its menu bars. */
  readonly titles: Element[];
  /** The buttons that open a menu. */
  readonly buttons: Element[];
  /** The items of the menus that are open. */
  readonly items: Element[];
}

export async function menusAmong(nodes: Element[]): Promise<Menus> {
  const kinds = await Promise.all(nodes.map(kindOf));
  const all = (kind: keyof Menus): Promise<Element[]> => withoutWrappers(nodes.filter((_, at) => kinds[at] === kind));
  return { titles: await all("titles"), buttons: await all("buttons"), items: await all("items") };
}

async function kindOf(element: Element): Promise<keyof Menus | null> {
  const { node, space, box, lineage } = element;
  const [role, states] = await Promise.all([element.role(), node.states()]);
  const isItem = role.startsWith("menuitem");
  if (!box || !(isItem || buttonRoles.has(role))) return null;
  // The rows that a long menu has scrolled away do not show.
  if (space.popup) return states.has("showing") || (isItem && element.parent?.node === space.popup) ? "items" : null;
  if (!states.has("showing")) return null;
  if (!isItem)
    return role === "button" && ((await opensPopup(element)) || (await isMainMenu(element))) ? "buttons" : null;
  const around = await Promise.all(lineage.slice(1).map((each) => each.role()));
  return around.find((each) => each.startsWith("menu")) === "menubar" ? "titles" : "items";
}

/** Such a button may not say that it has a menu until that has been opened. */
async function isMainMenu(button: Element): Promise<boolean> {
  return (await namesOf(button)).some((name) => mainMenuNames.test(normalize(name).replace(shortcut, "")));
}

/** The app's own comes before one in a page that it shows. */
export async function mainMenuAmong(buttons: Element[]): Promise<Element | null> {
  const mains = await filterAsync(buttons, isMainMenu);
  return mains.find(({ space }) => !space.document) ?? mains[0] ?? null;
}

export async function itemDisabled(item: Element): Promise<TruepointError> {
  return new TruepointError("action_not_supported", `The item ${JSON.stringify(await nameOf(item))} is disabled.`, {
    fix: "Do first whatever enables it, such as selecting something.",
  });
}

/** A part of a name is not enough for a command: Group is not Ungroup, and Close is not Close All. */
export async function itemsCalled(items: Element[], name: string): Promise<Element[]> {
  return filterAsync(await named(items, name), async (item) =>
    (await namesOf(item)).some((own) => isCalled(own, name) || isCalled(normalize(own).replace(shortcut, ""), name)),
  );
}
