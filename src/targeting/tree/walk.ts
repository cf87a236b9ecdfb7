import { changeLogOf } from "../../accessibility/change-log.js";
import type { Node } from "../../accessibility/node.js";
import { orElse } from "../../accessibility/peer.js";
import { limits } from "../../contract/limits.js";
import { childrenInView, forgetChildrenInView, isWide } from "../placement/children-in-view.js";
import { placePopups } from "../placement/place-popup.js";
import type { Element } from "./element.js";
import { isOutOfView } from "./in-view.js";
import { type Trails, trailsIn } from "./strays.js";

/**
 * How much of a window is read: the `whole` of it, all that is on `screen`, or a `glance`. That is the same as `screen`,
 * except that it may miss what a very large page has moved into view since it was last searched.
 */
export type Extent = "glance" | "screen" | "whole";

/** What is out of view is read all the same if it has no more nodes than this, so that most windows are known whole. */
const spareNodes = 200;

const partlyRead = new WeakSet<Element>();

/** Whether its walk has left something inside it unread, for being out of view. */
export const isPartlyRead = (element: Element): boolean => partlyRead.has(element);

/** What is not hidden of a window, with its popups. It knows what it left out, and what has changed since. */
export class Walk {
  /** In the order of the tree. */
  nodes: Element[] = [];
  /** The nodes whose children were too many or too deep to read. */
  cut: Element[] = [];
  /** The nodes with children that were left unread, for being out of view. */
  folded: Element[] = [];
  /** Whether it has a large page that has never been searched for strays. */
  neverSearched = false;
  #budget: number = limits.nodesPerWindow;
  #tops: Element[] = [];
  #folds = false;
  /** Whether a page has yet to be searched for strays. */
  #glanced = false;
  #search: Promise<void> | null = null;
  /** What is entered although it is out of view. */
  readonly #trails: Trails = new Map();
  readonly #absent = new Set<Element>();
  readonly #vanished = new Set<string>();
  readonly #cut = new Set<Element>();
  readonly #folded = new Set<Element>();
  readonly #inside = new Map<Element, Element[]>();

  /** `mark` is the app's change log from before anything of the window was read. */
  static async of(
    root: Element,
    mark: number = changeLogOf(root.node.peer).mark,
    extent: "glance" | "whole" = "whole",
  ): Promise<Walk> {
    const walk = new Walk(root, mark);
    walk.#folds = extent !== "whole";
    walk.#tops = [root, ...(await placePopups(root))];
    await walk.#read(walk.#tops);
    await walk.#unfoldIfSmall();
    await walk.#followStrays(true);
    return walk;
  }

  private constructor(
    readonly root: Element,
    private mark: number,
  ) {}

  get extent(): Extent {
    return this.folded.length === 0 ? "whole" : this.#glanced ? "glance" : "screen";
  }

  /** Makes sure that a glance has all that is on screen. */
  async fillScreen(): Promise<void> {
    if (this.extent === "glance") await (this.#search ??= this.#followStrays(false));
  }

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
    const read = this.nodes.filter((element) => !this.#folded.has(element) || this.#inside.has(element));
    const changed = new Set(read.filter(({ node }) => node.peer === peer && (paths?.has(node.path) ?? true)));
    for (const parent of this.nodes) {
      // A container may go on listing an object that is dead, and has then not changed again.
      const gone = this.#inside.get(parent)?.filter(({ node }) => node.vanished && !this.#vanished.has(node.id)) ?? [];
      for (const { node } of gone) this.#vanished.add(node.id);
      if (gone.length > 0) changed.add(parent);
    }
    if (changed.size === 0) return [];

    const before = new Set(this.nodes);
    const wide = new Set([...changed].filter((element) => this.#folded.has(element)));
    for (const element of changed) {
      this.#budget += this.#inside.get(element)?.length ?? 0;
      this.#inside.delete(element);
      forgetChildrenInView(element);
      if (wide.has(element)) element.node.forget();
      else element.refresh();
    }
    await Promise.all([
      this.#read([...changed]),
      ...[...changed].map(async (each) => wide.has(each) || each.children()),
    ]);
    return [...new Set([...changed, ...this.nodes.filter((element) => !before.has(element))])];
  }

  async #read(elements: readonly Element[]): Promise<void> {
    await Promise.all(elements.map((element) => this.#visit(element)));
    this.#list();
  }

  /** Level by level, for as long as the whole window may still fit. */
  async #unfoldIfSmall(): Promise<void> {
    for (let room = spareNodes; this.folded.length > 0;) {
      const counts = await Promise.all(this.folded.map(({ node }) => node.childCount()));
      room -= counts.reduce((sum, count) => sum + (count < 0 ? Infinity : count), 0);
      if (room < 0) return;
      for (const { node } of this.folded) this.#trails.set(node.id, new Map());
      await this.#read(this.folded);
    }
  }

  async #followStrays(glance: boolean): Promise<void> {
    const isPage = ({ node, space, parent }: Element): boolean => node === space.document && !parent?.space.document;
    const pages = this.nodes.filter((each) => isPage(each) && isPartlyRead(each) && this.#inside.has(each));
    const found = await Promise.all(
      pages.map((document) => {
        const inPage = (element: Element): boolean => element.lineage.includes(document);
        return trailsIn({ document, nodes: this.nodes.filter(inPage), folded: this.folded.filter(inPage) }, glance);
      }),
    );
    this.#glanced = found.some((each) => each && each.searched !== "now");
    this.neverSearched = found.some((each) => each?.searched === "never");
    if (found.length === 0) return;
    // A page that cannot be searched has to be read.
    if (found.includes(null)) this.#folds = false;
    for (const [id, children] of found.flatMap((each) => [...(each?.trails ?? [])])) this.#trails.set(id, children);
    for (const element of this.folded) this.#inside.delete(element);
    await this.#read(this.folded);
  }

  /** Siblings are read concurrently. */
  async #visit(element: Element): Promise<void> {
    if (this.#inside.has(element)) return;
    if (element !== this.root && !(await isPresent(element))) return void this.#absent.add(element);
    const count = await element.node.childCount();
    this.#folded.delete(element);
    if (count === 0) return;
    if (this.#folds) {
      const trail = this.#trails.get(element.node.id);
      if (!trail && element !== this.root && (await isOutOfView(element))) return void this.#folded.add(element);
      if (await isWide(element)) return this.#visitWide(element, count, [...(trail?.values() ?? [])]);
    }
    const unlisted = await element.unlisted();
    if (unlisted || count > this.#budget) this.#cut.add(element);
    if (!unlisted && count > this.#budget) return;
    // It is charged before the next wait, or all siblings would pass the check together.
    if (!unlisted) this.#budget -= count;
    const children = await element.children();
    this.#inside.set(element, children);
    await Promise.all(children.map((child) => this.#visit(child)));
  }

  async #visitWide(element: Element, count: number, onTrail: Node[]): Promise<void> {
    const known = new Set((await childrenInView(element)).map(({ node }) => node.id));
    const strays = onTrail.filter(({ id }) => !known.has(id));
    const children = await childrenInView(
      element,
      await Promise.all(strays.map((node) => node.fresh().indexInParent())),
    );
    if (children.length < count) this.#folded.add(element);
    this.#budget -= children.length;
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
    this.folded = this.nodes.filter((element) => this.#folded.has(element));
    for (const element of this.nodes) partlyRead.delete(element);
    for (const element of this.folded.flatMap(({ lineage }) => lineage)) partlyRead.add(element);
  }
}

export async function isPresent(element: Element): Promise<boolean> {
  // The count is wanted next, and asking for it now spares a round trip.
  const [hidden] = await Promise.all([element.node.isHidden(), element.node.childCount()]);
  return !hidden || element.toolkit.isRowOutOfView(element);
}
