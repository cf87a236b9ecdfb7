import { limits } from "../contract/limits.js";
import type { Placed } from "./placed.js";

export interface Walk {
  /** In the order of the tree. */
  readonly nodes: Placed[];
  /** False when some nodes were too many or too deep to read. */
  readonly complete: boolean;
}

/** Reads a whole tree, siblings concurrently. */
export async function walk(root: Placed): Promise<Walk> {
  let budget = limits.nodesPerWindow;
  let complete = true;

  async function below(placed: Placed): Promise<Placed[]> {
    if (budget <= 0 || (await placed.unlisted())) {
      complete = false;
      return [placed];
    }
    const children = await placed.children();
    budget -= children.length;
    return [placed, ...(await Promise.all(children.map(below))).flat()];
  }
  return { nodes: await below(root), complete };
}
