import { changeLogOf } from "../../accessibility/change-log.js";
import type { Node } from "../../accessibility/node.js";
import { orElse } from "../../accessibility/peer.js";
import { mapAsync } from "../../base/async.js";
import { forgetChildrenInView } from "../placement/children-in-view.js";
import { placePopups } from "../placement/place-popup.js";
import { Descent } from "./descent.js";
import type { Element } from "./element.js";
import { addTrails, type Page, type Trails } from "./page-search.js";
import { type Sought, trailsToSought } from "./sought.js";
import { trailsIn } from "./strays.js";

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
  /** Whether the time ran out before all that was wanted of its pages had been found. */
  outOfTime = false;
  #tops: Element[] = [];
  /** Whether a page has yet to be searched for strays. */
  #glanced = false;
  #search: Promise<void> | null = null;
  readonly #sought = new Map<string, Promise<boolean>>();
  readonly #vanished = new Set<string>();
  readonly #descent: Descent;

  /** `mark` is the app's change log from before anything of the window was read. */
  static async of(
    root: Element,
    mark: number = changeLogOf(root.node.peer).mark,
    extent: "glance" | "whole" | "whole unless long" = "whole",
  ): Promise<Walk> {
    const walk = new Walk(root, mark);
    walk.#descent.folds = extent === "glance";
    walk.#descent.stopsAtLongPage = extent === "whole unless long";
    walk.#tops = [root, ...(await placePopups(root))];
    await walk.#read(walk.#tops);
    walk.#descent.stopsAtLongPage = false;
    await walk.#unfoldIfSmall();
    await walk.#followStrays(true);
    return walk;
  }

  private constructor(
    readonly root: Element,
    private mark: number,
  ) {
    this.#descent = new Descent(root);
  }

  /** Whether it was to be whole unless it met a very long page, and has met one. Nothing else of it counts then. */
  get stopped(): boolean {
    return this.#descent.stopped;
  }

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
    for (const { node } of folded) this.#descent.unfolded.add(node.id);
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
    const read = this.nodes.filter(
      (element) => !this.#descent.folded.has(element) || this.#descent.inside.has(element),
    );
    const changed = new Set(read.filter(({ node }) => node.peer === peer && (paths?.has(node.path) ?? true)));
    for (const parent of this.nodes) {
      // A container may go on listing an object that is dead, and has then not changed again.
      const gone =
        this.#descent.inside.get(parent)?.filter(({ node }) => node.vanished && !this.#vanished.has(node.id)) ?? [];
      for (const { node } of gone) this.#vanished.add(node.id);
      if (gone.length > 0) changed.add(parent);
    }
    if (changed.size === 0) return [];

    const before = new Set(this.nodes);
    const wide = new Set([...changed].filter((element) => this.#descent.folded.has(element)));
    for (const element of changed) {
      this.#descent.reopen(element);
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
    await this.#descent.read(elements);
    this.#list();
  }

  #readAgain(folded: readonly Element[]): Promise<void> {
    for (const element of folded) this.#descent.reopen(element);
    return this.#read(folded);
  }

  /** Level by level, for as long as the whole window may still fit. */
  async #unfoldIfSmall(): Promise<void> {
    for (let room = spareNodes; this.folded.length > 0;) {
      const counts = await Promise.all(this.folded.map(({ node }) => node.childCount()));
      room -= counts.reduce((sum, count) => sum + (count < 0 ? Infinity : count), 0);
      if (room < 0) return;
      for (const { node } of this.folded) this.#descent.trails.set(node.id, new Map());
      await this.#read(this.folded);
    }
  }

  /** Those of its pages that it has entered, and read only in part. */
  #pages(): Page[] {
    const isPage = ({ node, space, parent }: Element): boolean => node === space.document && !parent?.space.document;
    return this.nodes
      .filter((each) => isPage(each) && isPartlyRead(each) && this.#descent.inside.has(each))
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
    if (found.includes(null)) this.#descent.folds = false;
    await this.#follow(found.map((each) => each?.trails ?? new Map()));
  }

  async #follow(trails: readonly Trails[]): Promise<void> {
    if (trails.length === 0) return;
    for (const [id, children] of trails.flatMap((each) => [...each]))
      this.#descent.trails.set(id, new Map([...(this.#descent.trails.get(id) ?? []), ...children]));
    await this.#readAgain(this.folded);
  }

  #list(): void {
    // A drop-down's rows may also be listed below the drop-down. Their place in the popup, which comes later, is the true one.
    const nodes = new Map<string, Element>();
    const list = (element: Element): void => {
      if (!this.#descent.absent.has(element)) nodes.set(element.node.id, element);
      this.#descent.inside.get(element)?.forEach(list);
    };
    this.#tops.forEach(list);
    this.nodes = [...nodes.values()];
    this.cut = this.nodes.filter((element) => this.#descent.cut.has(element));
    this.folded = this.nodes.filter((element) => this.#descent.folded.has(element));
    for (const element of this.nodes) partlyRead.delete(element);
    for (const element of this.folded.flatMap(({ lineage }) => lineage)) partlyRead.add(element);
  }
}
