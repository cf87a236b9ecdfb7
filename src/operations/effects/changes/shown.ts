import { filterAsync, mapAsync } from "../../../base/async.js";
import { limits } from "../../../contract/limits.js";
import type { ElementChange } from "../../../contract/results/acts.js";
import type { ElementInfo } from "../../../contract/results/common.js";
import { exposure } from "../../../targeting/placement/visibility.js";
import type { Element } from "../../../targeting/tree/element.js";
import { isPassword, nameOf } from "../../../targeting/tree/naming.js";
import { flatten, outlineOf } from "../../../targeting/tree/outline.js";
import type { Context } from "../../context.js";
import { describeElement, withTextsCut } from "../../targets/describe.js";

/** How many nodes one act may read of what has appeared. A dialog has a few hundred, most of them mere containers. */
const maxNodes = 1500;

export async function isOnScreen({ view }: Context, element: Element): Promise<boolean> {
  return (await exposure(element, view.region)).visibility !== "offscreen";
}

/** With the words of a container that has no nodes for its runs of text, as its value. */
export async function describeWithWords(context: Context, element: Element): Promise<ElementInfo> {
  const info = await describeElement(context, element, false);
  const words = info.name || info.value !== undefined ? "" : await element.toolkit.looseText(element);
  return words ? withTextsCut({ ...info, value: words }) : info;
}

/** Reads what has appeared, as far as it is on screen, and within one bound for the whole act. */
export class Reader {
  #room = maxNodes;

  /** The nodes that were there before, and have only been put into another container: the name that each had, by its id. */
  readonly moved = new Map<string, string | undefined>();

  constructor(private readonly context: Context) {}

  /** The controls and texts in `root` and itself, in reading order. */
  async shownIn(root: Element): Promise<Element[]> {
    const nodes = await this.#read(root);
    const { parent } = root;
    // Under its parent, it stays only if it is worth telling of.
    const outline = flatten(await outlineOf(parent ? [parent, ...nodes] : nodes, "texts"));
    const shown = outline.map(({ element }) => element).filter((element) => element !== parent);
    const [roles, names] = await Promise.all([mapAsync(shown, (each) => each.role()), mapAsync(shown, nameOf)]);
    const isCaption = (index: number): boolean => roles[index] === "label" || roles[index] === "img";
    // A label that names a control says nothing new.
    const taken = new Set(names.filter((_, index) => !isCaption(index)));
    const telling = shown.filter((_, index) => !isCaption(index) || !taken.has(names[index] ?? ""));
    return filterAsync(telling, async (element) => element === root || !(await isFiller(element)));
  }

  async describe(elements: readonly Element[]): Promise<Pick<ElementChange, "with" | "more">> {
    const kept = elements.slice(0, limits.withChange);
    await this.context.services.refs.number(kept);
    const infos = await Promise.all(kept.map((element) => describeWithWords(this.context, element)));
    const more = elements.length - kept.length;
    return { ...(infos.length > 0 && { with: infos }), ...(more > 0 && { more }) };
  }

  async #read(element: Element): Promise<Element[]> {
    const count = await element.node.childCount();
    const unlisted = count !== 0 && (await element.unlisted());
    if (count === 0 || this.#room <= 0 || (await isPassword(element))) return [element];
    if (!unlisted && count > maxNodes) return [element];
    const children = await element.children();
    this.#room -= children.length;
    const shown = await filterAsync(children, (child) => this.#mayShow(child));
    return [element, ...(await Promise.all(shown.map((child) => this.#read(child)))).flat()];
  }

  /** A container's box says little of where its children are, unless it clips them. */
  async #mayShow(element: Element): Promise<boolean> {
    const { node, box } = element;
    const [states, count] = await Promise.all([node.states(), node.childCount()]);
    if (!states.has("showing")) return false;
    const name = this.moved.get(node.id);
    if (this.moved.has(node.id) && (!name || name === (await node.name()))) return false;
    return (count > 0 && !box) || isOnScreen(this.context, element);
  }
}

/** What only holds other things, or has nothing to say. */
async function isFiller(element: Element): Promise<boolean> {
  const role = await element.role();
  if (role === "scrollbar" || role === "separator" || role === "tooltip") return true;
  const holds = ["generic", "group", "list", "menu", "menubar", "row", "tablist", "toolbar", "form", "region"];
  if (!holds.includes(role) || (await nameOf(element)) !== "") return false;
  return (await element.toolkit.looseText(element)) === "";
}
