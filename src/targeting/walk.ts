import { changeLogOf } from "../accessibility/change-log.js";
import { orElse } from "../accessibility/peer.js";
import { limits } from "../contract/limits.js";
import { isRowOutOfView } from "./naming.js";
import { placePopups } from "./place-popup.js";
import type { Placed } from "./placed.js";

/** All of a window that is not hidden, with its popups. It knows what it left out, and what has changed since. */
export class Walk {
  /** In the order of the tree. */
  nodes: Placed[] = [];
  /** The nodes whose children were too many or too deep to read. */
  cut: Placed[] = [];
  #budget: number = limits.nodesPerWindow;
  #tops: Placed[] = [];
  readonly #absent = new Set<Placed>();
  readonly #cut = new Set<Placed>();
  readonly #inside = new Map<Placed, Placed[]>();

  /** `mark` is the app's change log from before anything of the window was read. */
  static async of(root: Placed, mark: number = changeLogOf(root.node.peer).mark): Promise<Walk> {
    const walk = new Walk(root, mark);
    walk.#tops = [root, ...(await placePopups(root))];
    await Promise.all(walk.#tops.map((top) => walk.#visit(top)));
    walk.#list();
    return walk;
  }

  private constructor(
    readonly root: Placed,
    private mark: number,
  ) {}

  /**
   * Reads anew the containers whose children have come or gone since they were read, and gives them with their new nodes.
   * When that is nothing, all that has been read of the window was true at one moment.
   */
  async catchUp(): Promise<Placed[]> {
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
    for (const placed of changed) {
      this.#budget += this.#inside.get(placed)?.length ?? 0;
      this.#inside.delete(placed);
      placed.refresh();
    }
    await Promise.all([...changed].flatMap((placed) => [placed.children(), this.#visit(placed)]));
    this.#list();
    return [...new Set([...changed, ...this.nodes.filter((placed) => !before.has(placed))])];
  }

  /** Siblings are read concurrently. */
  async #visit(placed: Placed): Promise<void> {
    if (this.#inside.has(placed)) return;
    if (placed !== this.root && !(await isPresent(placed))) return void this.#absent.add(placed);
    const count = await placed.node.childCount();
    if (count === 0) return;
    const unlisted = await placed.unlisted();
    if (unlisted || count > this.#budget) this.#cut.add(placed);
    if (!unlisted && count > this.#budget) return;
    // It is charged before the next wait, or all siblings would pass the check together.
    if (!unlisted) this.#budget -= count;
    const children = await placed.children();
    this.#inside.set(placed, children);
    await Promise.all(children.map((child) => this.#visit(child)));
  }

  #list(): void {
    // Qt also lists a drop-down's rows below the drop-down. Their place in the popup, which comes later, is the true one.
    const nodes = new Map<string, Placed>();
    const list = (placed: Placed): void => {
      if (!this.#absent.has(placed)) nodes.set(placed.node.id, placed);
      this.#inside.get(placed)?.forEach(list);
    };
    this.#tops.forEach(list);
    this.nodes = [...nodes.values()];
    this.cut = this.nodes.filter((placed) => this.#cut.has(placed));
  }
}

export async function isPresent(placed: Placed): Promise<boolean> {
  // The count is wanted next, and asking for it now spares a round trip.
  const [hidden] = await Promise.all([placed.node.isHidden(), placed.node.childCount()]);
  return !hidden || isRowOutOfView(placed);
}
