import { manyChildren } from "../../accessibility/many-children.js";
import type { Node } from "../../accessibility/node.js";
import { mapAsync } from "../../base/async.js";
import { limits } from "../../contract/limits.js";
import { childrenInView, isWide } from "../placement/children-in-view.js";
import { placeChildren } from "../placement/place-children.js";
import { allowanceOf, usualNodes } from "./allowance.js";
import type { Element } from "./element.js";
import { isOutOfView } from "./in-view.js";
import { isOfLongPage, type Trails } from "./page-search.js";
import { type Turn, turnOf } from "./turn.js";

/** How many children of a long run are read at a time. */
const pieceLength = 128;

const overLimit = new WeakSet<Element>();

/** Whether its walk has left its children unread, for want of room or time. */
export const isOverLimit = (element: Element): boolean => overLimit.has(element);

export async function isPresent(element: Element): Promise<boolean> {
  // The count is wanted next, and asking for it now spares a round trip.
  const [hidden] = await Promise.all([element.node.isHidden(), element.node.childCount()]);
  return !hidden || element.toolkit.isRowOutOfView(element);
}

/** The part of a walk that goes down the tree: what it enters, what it leaves out, and how much it may read. */
export class Descent {
  /** Whether what is out of view is left unread. */
  folds = false;
  /** Whether it gives up at a very long page, and whether it has. */
  stopsAtLongPage = false;
  stopped = false;
  /** What is entered although it is out of view. */
  readonly trails: Trails = new Map();
  /** The ids of those in which nothing is folded. */
  readonly unfolded = new Set<string>();
  readonly absent = new Set<Element>();
  readonly cut = new Set<Element>();
  readonly folded = new Set<Element>();
  /** The children that have been read of each element. */
  readonly inside = new Map<Element, Element[]>();
  #budget: number = limits.nodesPerWindow;
  readonly #turn: Turn;

  constructor(private readonly root: Element) {
    this.#turn = turnOf(root.frame.cache.services.progress);
  }

  async read(elements: readonly Element[]): Promise<void> {
    await this.#turn.keptFor(() => this.#visitAll(elements));
  }

  /** Has the next read enter an element again. */
  reopen(element: Element): void {
    this.#budget += this.inside.get(element)?.length ?? 0;
    this.inside.delete(element);
  }

  /** Siblings are read concurrently. */
  #visitAll(elements: readonly Element[]): Promise<unknown> {
    return mapAsync(elements, (element) => this.#visit(element));
  }

  async #visit(element: Element): Promise<void> {
    if (this.inside.has(element) || this.stopped) return;
    if (element !== this.root && !(await isPresent(element))) return void this.absent.add(element);
    const count = await element.node.childCount();
    this.folded.delete(element);
    if (count === 0) return;
    if (this.folds && !element.lineage.some(({ node }) => this.unfolded.has(node.id))) {
      const trail = this.trails.get(element.node.id);
      if (!trail && element !== this.root && (await isOutOfView(element))) return void this.folded.add(element);
      if (await isWide(element)) return this.#visitWide(element, count, [...(trail?.values() ?? [])]);
    }
    if (element.space.document) {
      if (this.stopsAtLongPage && (await isOfLongPage(element))) return void (this.stopped = true);
      if (count > manyChildren && (await isWide(element))) return this.#visitInOrder(element, count);
    }
    if (await element.unlisted()) this.cut.add(element);
    else if (!(await this.#admit(count))) {
      this.cut.add(element);
      return void overLimit.add(element);
    }
    const children = await element.children();
    this.inside.set(element, children);
    await this.#visitAll(children);
  }

  async #visitWide(element: Element, count: number, onTrail: Node[]): Promise<void> {
    const known = new Set((await childrenInView(element)).map(({ node }) => node.id));
    const strays = onTrail.filter(({ id }) => !known.has(id));
    const children = await childrenInView(element, await mapAsync(strays, (node) => node.fresh().indexInParent()));
    if (children.length < count) this.folded.add(element);
    this.#budget -= children.length;
    this.inside.set(element, children);
    await this.#visitAll(children);
  }

  /** A long run of a page is read piece by piece, so that what there is room and time for is its start. */
  async #visitInOrder(element: Element, count: number): Promise<void> {
    const allowance = allowanceOf(element.frame);
    allowance.noteRead(count);
    const nodes = await element.toolkit.listChildren(element.node);
    const children: Element[] = [];
    for (let first = 0; first < nodes.length; first += pieceLength) {
      element.frame.cache.services.progress.check();
      const piece = nodes.slice(first, first + pieceLength);
      if ((first > 0 && allowance.isNearlySpent) || !(await this.#admit(piece.length))) {
        this.cut.add(element);
        break;
      }
      const placed = await placeChildren(element, piece);
      children.push(...placed);
      await this.#visitAll(placed);
    }
    this.inside.set(element, element.adopt(children));
  }

  /** Whether so many more nodes may be read. */
  async #admit(count: number): Promise<boolean> {
    if (count > this.#budget) return false;
    // It is charged before the next wait, or all siblings would pass the check together.
    this.#budget -= count;
    if (limits.nodesPerWindow - this.#budget <= usualNodes) return true;
    await this.#turn.take();
    return !allowanceOf(this.root.frame).isNearlySpent;
  }
}
