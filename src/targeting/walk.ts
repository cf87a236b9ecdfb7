import { limits } from "../contract/limits.js";
import { placePopups } from "./place-popup.js";
import type { Placed } from "./placed.js";

export interface Walk {
  /** In the order of the tree. */
  readonly nodes: Placed[];
  /** False when some nodes were too many or too deep to read. */
  readonly complete: boolean;
}

/** Reads all of a window that is not hidden, with its popups, siblings concurrently. */
export async function walk(root: Placed): Promise<Walk> {
  let budget = limits.nodesPerWindow;
  let complete = true;

  async function below(placed: Placed): Promise<Placed[]> {
    if (placed !== root && !(await isPresent(placed))) return [];
    if (budget <= 0 || (await placed.unlisted())) {
      complete = false;
      return [placed];
    }
    const children = await placed.children();
    budget -= children.length;
    return [placed, ...(await Promise.all(children.map(below))).flat()];
  }
  const trees = await Promise.all([root, ...(await placePopups(root))].map(below));
  // Qt also lists a drop-down's rows below the drop-down. Their place in the popup is the true one.
  return { nodes: [...new Map(trees.flat().map((placed) => [placed.node.id, placed])).values()], complete };
}

/** What is scrolled out of view is still `visible`. */
export async function isPresent({ node }: Placed): Promise<boolean> {
  // The count is wanted next, and asking for it now spares a round trip.
  const [states] = await Promise.all([node.states(), node.childCount()]);
  return states.has("visible") || states.has("showing");
}
