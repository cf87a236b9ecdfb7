import { embedded } from "../../../accessibility/node.js";
import { filterAsync, mapAsync } from "../../../base/async.js";
import { limits } from "../../../contract/limits.js";
import type { ElementChange } from "../../../contract/results/acts.js";
import type { ElementInfo } from "../../../contract/results/common.js";
import type { Role } from "../../../contract/roles.js";
import { childrenInView, isWide } from "../../../targeting/placement/children-in-view.js";
import { exposure } from "../../../targeting/placement/visibility.js";
import type { Element } from "../../../targeting/tree/element.js";
import { isAnonymous, isPassword, nameOf } from "../../../targeting/tree/naming.js";
import { type Branch, flatten, isOperable } from "../../../targeting/tree/outline.js";
import { seenOutline } from "../../../targeting/tree/seen.js";
import type { Context } from "../../context.js";
import { asText, describeElement, withTextsCut } from "../../targets/describe.js";

/** How many nodes one act may read of what has appeared. A dialog has a few hundred, most of them mere containers. */
const maxNodes = 1500;
/** In a flat list these say nothing without a name. */
const holders = new Set<Role>(["list", "listbox", "menu", "menubar", "row", "tablist", "toolbar", "form", "region"]);
/** These have no name, and their words are their text. */
const worded = new Set<Role>(["paragraph", "heading", "status", "alert", "label"]);

/** A control, or a line of text. */
export type Item = Pick<Branch, "element" | "words">;

export async function isOnScreen({ view }: Context, element: Element): Promise<boolean> {
  return (await exposure(element, view.region)).visibility !== "offscreen";
}

/** Its name, or else its own text. */
export async function wordsOf({ element, words }: Item): Promise<string> {
  const own = words || (await nameOf(element)) || (await element.toolkit.looseText(element));
  if (own || !worded.has(await element.role())) return own;
  return (await element.node.text(limits.textBytes + 1))?.replaceAll(embedded, "").trim() ?? "";
}

/** The text of a paragraph is its value. */
export async function describeItem(context: Context, item: Item): Promise<ElementInfo> {
  const info = await describeElement(context, item.element, false);
  if (item.words !== undefined) return asText(info, item.words);
  const words = info.name || info.value !== undefined ? "" : await wordsOf(item);
  return words ? withTextsCut({ ...info, value: words }) : info;
}

/** Reads what has appeared, within one bound for the whole act. */
export class Reader {
  /** The nodes that were there before, and have only been put into another container: the name that each had, by its id. */
  readonly moved = new Map<string, string | undefined>();
  #room = maxNodes;

  constructor(private readonly context: Context) {}

  /** What a snapshot would show of some siblings and all in them. Of one that is on screen, only that part is read. */
  async shownIn(roots: readonly Element[]): Promise<Item[]> {
    const read = async (root: Element): Promise<Element[]> => this.#read(root, await isOnScreen(this.context, root));
    const nodes = (await mapAsync(roots, read)).flat();
    // Under their parent, they stay only if they are worth telling of.
    const parents = [...new Set(roots.flatMap(({ parent }) => parent ?? []))];
    const outline = await seenOutline([...parents, ...nodes], false);
    const items = flatten(outline.flatMap(({ children }) => children));
    return filterAsync(items, async ({ element, words }) => {
      if (parents.includes(element)) return !element.toolkit.keepsTextInContainers;
      return words !== undefined || !(await isFiller(element));
    });
  }

  async inside(element: Element): Promise<Item[]> {
    return (await this.shownIn([element])).filter((item) => item.element !== element);
  }

  async describe(items: readonly Item[]): Promise<Pick<ElementChange, "with" | "more">> {
    const kept = items.slice(0, limits.withChange);
    await this.context.services.refs.number([...new Set(kept.map(({ element }) => element))]);
    const infos = await mapAsync(kept, (item) => describeItem(this.context, item));
    const more = items.length - kept.length;
    return { ...(infos.length > 0 && { with: infos }), ...(more > 0 && { more }) };
  }

  async #read(element: Element, onScreen: boolean): Promise<Element[]> {
    const count = await element.node.childCount();
    if (count === 0 || this.#room <= 0 || (await isPassword(element))) return [element];
    if (count > maxNodes && !(await element.unlisted()) && !(await isWide(element))) return [element];
    const children = await childrenInView(element);
    this.#room -= children.length;
    const shown = await filterAsync(children, (child) => this.#mayShow(child, onScreen));
    return [element, ...(await mapAsync(shown, (child) => this.#read(child, onScreen))).flat()];
  }

  /** A container without a box may still have children that are drawn. */
  async #mayShow(element: Element, onScreen: boolean): Promise<boolean> {
    const { node, box } = element;
    const [states, count] = await Promise.all([node.states(), node.childCount()]);
    if (!states.has("showing")) return false;
    const name = this.moved.get(node.id);
    if (this.moved.has(node.id) && (!name || name === (await node.name()).trim())) return false;
    if (onScreen && count === 0 && (await element.toolkit.scrolledAwayBy(element))) return false;
    return !onScreen || (count > 0 && !box) || isOnScreen(this.context, element);
  }
}

/** What only holds other things, or has nothing to say. */
async function isFiller(element: Element): Promise<boolean> {
  const role = await element.role();
  if (role === "scrollbar") return true;
  if (isAnonymous(role)) return (role === "generic" || (await nameOf(element)) === "") && !(await isOperable(element));
  return holders.has(role) && (await nameOf(element)) === "";
}
