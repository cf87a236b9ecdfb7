import { changeLogOf } from "../../accessibility/change-log.js";
import { orElse } from "../../accessibility/peer.js";
import { limits } from "../../contract/limits.js";
import { placePopups } from "../placement/place-popup.js";
import type { Element } from "./element.js";

/** All of a window that is not hidden, with its popups. It knows what it left out, and what has changed since. */
export class Walk {
  /** In the order of the tree. */
  nodes: Element[] = [];
  /** The nodes whose children were too many or too deep to read. */
  cut: Element[] = [];
  #budget: number = limits.nodesPerWindow;
  #tops: Element[] = [];
  readonly #absent = new Set<Element>();
  readonly #cut = new Set<Element>();
  readonly #inside = new Map<Element, Element[]>();

  /** `mark` is the app's change log from before anything of the window was read. */
  static async of(root: Element, mark: number = changeLogOf(root.node.peer).mark): Promise<Walk> {
    const walk = new Walk(root, mark);
    walk.#tops = [root, ...(await placePopups(root))];
    await Promise.all(walk.#tops.map((top) => walk.#visit(top)));
    walk.#list();
    return walk;
  }

  private constructor(
    readonly root: Element,
    private mark: number,
  ) {}

  /**
   * Reads anew the containers whose children have come or gone since they were read, and gives them with their new nodes.
   * When that is nothing, all that has been read of the window was true at one moment.
   */
  async catchUp(): Promise<Element[]> {
    const { peer } = this.root.node;
    const log = changeLogOf(peer);
    // Every event that the app has sent comes before its answer.
    await peer.roundTrip().catch(orElse(null));
    const paths = log.changedSince(this.mark);
    this.mark = log.mark;
    const changed = new Set(this.nodes.filter(({ node }) => node.peer === peer && (paths?.has(node.path) ?? true)));
    for (const parent of this.nodes) {
      if (this.#inside.get(parent)?.some(({ node }) => node.vanished)) changed.add(parent);
    }
    if (changed.size === 0) return [];

    const before = new Set(this.nodes);
    for (const element of changed) {
      this.#budget += this.#inside.get(element)?.length ?? 0;
      this.#inside.delete(element);
      element.refresh();
    }
    await Promise.all([...changed].flatMap((element) => [element.children(), this.#visit(element)]));
    this.#list();
    return [...new Set([...changed, ...this.nodes.filter((element) => !before.has(element))])];
  }

  /** Siblings are read concurrently. */
  async #visit(element: Element): Promise<void> {
    if (this.#inside.has(element)) return;
    if (element !== this.root && !(await isPresent(element))) return void this.#absent.add(element);
    const count = await element.node.childCount();
    if (count === 0) return;
    const unlisted = await element.unlisted();
    if (unlisted || count > this.#budget) this.#cut.add(element);
    if (!unlisted && count > this.#budget) return;
    // It is charged before the next wait, or all siblings would pass the check together.
    if (!unlisted) this.#budget -= count;
    const children = await element.children();
    this.#inside.set(element, children);
    await Promise.all(children.map((child) => this.#visit(child)));
  }

  #list(): void {
    // A drop-down's rows may also be listed below the drop-down. Their place in the popup, which comes later, is the true one.
    const nodes = new Map<string, Element>();
    const list = (element: Element): void => {
      if (!this.#absent.has(element)) nodes.set(element.node.id, element);
      this.#inside.get(element)?.forEach(list);
    };
    this.#tops.forEach(list);
    this.nodes = [...nodes.values()];
    this.cut = this.nodes.filter((element) => this.#cut.has(element));
  }
}

export async function isPresent(element: Element): Promise<boolean> {
  // The count is wanted next, and asking for it now spares a round trip.
  const [hidden] = await Promise.all([element.node.isHidden(), element.node.childCount()]);
  return !hidden || element.toolkit.isRowOutOfView(element);
}
