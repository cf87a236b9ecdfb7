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
  const absent = new Set<Placed>();
  const inside = new Map<Placed, Placed[]>();

  async function visit(placed: Placed): Promise<void> {
    if (placed !== root && !(await isPresent(placed))) return void absent.add(placed);
    const count = await placed.node.childCount();
    if (count === 0) return;
    // It is charged before the next wait, or all siblings would pass the check together.
    if ((await placed.unlisted()) || count > budget) return void (complete = false);
    budget -= count;
    const children = await placed.children();
    inside.set(placed, children);
    await Promise.all(children.map(visit));
  }
  const tops = [root, ...(await placePopups(root))];
  await Promise.all(tops.map(visit));

  // Qt also lists a drop-down's rows below the drop-down. Their place in the popup, which comes later, is the true one.
  const nodes = new Map<string, Placed>();
  function list(placed: Placed): void {
    if (!absent.has(placed)) nodes.set(placed.node.id, placed);
    inside.get(placed)?.forEach(list);
  }
  tops.forEach(list);
  return { nodes: [...nodes.values()], complete };
}

export async function isPresent({ node }: Placed): Promise<boolean> {
  // The count is wanted next, and asking for it now spares a round trip.
  const [hidden] = await Promise.all([node.isHidden(), node.childCount()]);
  return !hidden;
}
