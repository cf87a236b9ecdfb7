import { changeLogOf } from "../../accessibility/change-log.js";
import { manyChildren } from "../../accessibility/many-children.js";
import type { Node } from "../../accessibility/node.js";
import { orElse } from "../../accessibility/peer.js";
import { mapAsync } from "../../base/async.js";
import { limits } from "../../contract/limits.js";
import { childrenInView, forgetChildrenInView, isWide } from "../placement/children-in-view.js";
import { placeChildren } from "../placement/place-children.js";
import { placePopups } from "../placement/place-popup.js";
import { allowanceOf, turnToRead, usualNodes } from "./allowance.js";
import type { Element } from "./element.js";
import { isOutOfView } from "./in-view.js";
import { addTrails, isOfLongPage, type Page, type Trails } from "./page-search.js";
import { type Sought, trailsToSought } from "./sought.js";
import { trailsIn } from "./strays.js";

/**
 * How much of a window is read: the `whole` of it, all that is on `screen`, or a `glance`. That is the same as `screen`,
 * except that it may miss what a very large page has moved into view since it was last searched.
 */
export type Extent = "glance" | "screen" | "whole";

/** What is out of view is read all the same if it has no more nodes than this, so that most windows are known whole. */
const spareNodes = 200;

const pieceLength = 128;

const partlyRead = new WeakSet<Element>();
const overLimit = new WeakSet<Element>();

/** Whether its walk has left its children unread, for want of room or time. */
export const isOverLimit = (element: Element): boolean => overLimit.has(element);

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
  /** Whether the time ran out before all that was wanted of its pages had been found. */
  outOfTime = false;
  /** Whether it was to be whole unless it met a very long page, and has met one. Nothing else of it counts then. */
  stopped = false;
  #stopsAtLongPage = false;
  #turn: Promise<() => void> | null = null;
  #budget: number = limits.nodesPerWindow;
  #tops: Element[] = [];
  #folds = false;
  /** Whether a page has yet to be searched for strays. */
  #glanced = false;
  #search: Promise<void> | null = null;
  /** What is entered although it is out of view. */
  readonly #trails: Trails = new Map();
  /** The ids of those in which nothing is folded. */
  readonly #unfolded = new Set<string>();
  readonly #sought = new Map<string, Promise<boolean>>();
  readonly #absent = new Set<Element>();
  readonly #vanished = new Set<string>();
  readonly #cut = new Set<Element>();
  readonly #folded = new Set<Element>();
  readonly #inside = new Map<Element, Element[]>();

  /** `mark` is the app's change log from before anything of the window was read. */
  static async of(
    root: Element,
    mark: number = changeLogOf(root.node.peer).mark,
    extent: "glance" | "whole" | "whole unless long" = "whole",
  ): Promise<Walk> {
    const walk = new Walk(root, mark);
    walk.#folds = extent === "glance";
    walk.#stopsAtLongPage = extent === "whole unless long";
    walk.#tops = [root, ...(await placePopups(root))];
    await walk.#read(walk.#tops);
    walk.#stopsAtLongPage = false;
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

  /** Reads all that is inside some of its elements. */
  async unfold(elements: readonly Element[]): Promise<void> {
    const ids = new Set(elements.map(({ node }) => node.id));
    const folded = this.folded.filter(({ lineage }) => lineage.some(({ node }) => ids.has(node.id)));
    for (const { node } of folded) this.#unfolded.add(node.id);
    if (folded.length > 0) await this.#readAgain(folded);
  }

  /** Reads the way to a node that is out of view in a page. */
  async reach(node: Node): Promise<void> {
    if (this.folded.length === 0 || this.nodes.some((element) => element.node.id === node.id)) return;
    await this.#follow(await mapAsync(this.#pages(), (page) => addTrails(new Map(), [node], page)));
  }

  /** Reads all that may be what is sought, in view or not. False if its pages cannot be searched for that. */
  seek(sought: Sought): Promise<boolean> {
    const seek = async (): Promise<boolean> => {
      const pages = this.#pages();
      const trails = await mapAsync(pages, (page) => trailsToSought(page, sought));
      if (!trails.every((each) => each !== null)) return false;
      await this.unfold(this.folded.filter((element) => !pages.some(({ folded }) => folded.includes(element))));
      await this.#follow(trails);
      return true;
    };
    const key = JSON.stringify(sought);
    if (!this.#sought.has(key)) this.#sought.set(key, seek());
    return this.#sought.get(key) as Promise<boolean>;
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
      if (wide.has(element)) element.forget();
      else element.refresh();
    }
    await Promise.all([
      this.#read([...changed]),
      ...[...changed].map(async (each) => wide.has(each) || each.children()),
    ]);
    return [...new Set([...changed, ...this.nodes.filter((element) => !before.has(element))])];
  }

  async #read(elements: readonly Element[]): Promise<void> {
    try {
      await mapAsync(elements, (element) => this.#visit(element));
    } finally {
      void this.#turn?.then((end) => end());
    }
    this.#list();
  }

  #readAgain(folded: readonly Element[]): Promise<void> {
    for (const element of folded) {
      this.#budget += this.#inside.get(element)?.length ?? 0;
      this.#inside.delete(element);
    }
    return this.#read(folded);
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

  /** Those of its pages that it has entered, and read only in part. */
  #pages(): Page[] {
    const isPage = ({ node, space, parent }: Element): boolean => node === space.document && !parent?.space.document;
    return this.nodes
      .filter((each) => isPage(each) && isPartlyRead(each) && this.#inside.has(each))
      .map((document) => {
        const inPage = (element: Element): boolean => element.lineage.includes(document);
        return { document, nodes: this.nodes.filter(inPage), folded: this.folded.filter(inPage) };
      });
  }

  async #followStrays(glance: boolean): Promise<void> {
    const found = await mapAsync(this.#pages(), (page) => trailsIn(page, glance));
    this.#glanced = found.some((each) => each && each.searched !== "now");
    this.neverSearched = found.some((each) => each?.searched === "never");
    this.outOfTime ||= this.#glanced && !glance;
    // A page that cannot be searched has to be read.
    if (found.includes(null)) this.#folds = false;
    await this.#follow(found.map((each) => each?.trails ?? new Map()));
  }

  async #follow(trails: readonly Trails[]): Promise<void> {
    if (trails.length === 0) return;
    for (const [id, children] of trails.flatMap((each) => [...each]))
      this.#trails.set(id, new Map([...(this.#trails.get(id) ?? []), ...children]));
    await this.#readAgain(this.folded);
  }

  /** Siblings are read concurrently. */
  async #visit(element: Element): Promise<void> {
    if (this.#inside.has(element) || this.stopped) return;
    if (element !== this.root && !(await isPresent(element))) return void this.#absent.add(element);
    const count = await element.node.childCount();
    this.#folded.delete(element);
    if (count === 0) return;
    if (this.#folds && !element.lineage.some(({ node }) => this.#unfolded.has(node.id))) {
      const trail = this.#trails.get(element.node.id);
      if (!trail && element !== this.root && (await isOutOfView(element))) return void this.#folded.add(element);
      if (await isWide(element)) return this.#visitWide(element, count, [...(trail?.values() ?? [])]);
    }
    if (this.#stopsAtLongPage && element.space.document && (await isOfLongPage(element)))
      return void (this.stopped = true);
    if (element.space.document && count > manyChildren && (await isWide(element))) return this.#visitInOrder(element);
    if (await element.unlisted()) this.#cut.add(element);
    else if (!(await this.#admit(count))) return void (this.#cut.add(element), overLimit.add(element));
    const children = await element.children();
    this.#inside.set(element, children);
    await mapAsync(children, (child) => this.#visit(child));
  }

  /** A long run of a page is read piece by piece, so that what there is room and time for is its start. */
  async #visitInOrder(element: Element): Promise<void> {
    const nodes = await element.toolkit.listChildren(element.node);
    const children: Element[] = [];
    for (let first = 0; first < nodes.length; first += pieceLength) {
      const piece = nodes.slice(first, first + pieceLength);
      if (!(await this.#admit(piece.length))) {
        this.#cut.add(element);
        break;
      }
      allowanceOf(element.frame).noteRead(piece.length);
      const placed = await placeChildren(element, piece);
      children.push(...placed);
      await mapAsync(placed, (child) => this.#visit(child));
    }
    this.#inside.set(element, element.adopt(children));
  }

  /** Whether so many more nodes may be read. */
  async #admit(count: number): Promise<boolean> {
    if (count > this.#budget) return false;
    // It is charged before the next wait, or all siblings would pass the check together.
    this.#budget -= count;
    if (limits.nodesPerWindow - this.#budget <= usualNodes) return true;
    await (this.#turn ??= turnToRead());
    return !allowanceOf(this.root.frame).isNearlySpent;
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
    await mapAsync(children, (child) => this.#visit(child));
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
