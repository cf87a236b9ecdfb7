import { filterAsync } from "../base/async.js";
import { limits } from "../contract/limits.js";
import type { Application } from "./application.js";
import { noteFocus } from "./focus-hints.js";
import { Node } from "./node.js";
import { rootPath } from "./peer.js";
import { popupHintsOf } from "./popup-hints.js";

/** An app's showing top levels: those that are windows to the compositor, and the rest. */
export interface AppTopLevels {
  readonly frames: readonly Node[];
  readonly others: readonly Node[];
}

type Test = (node: Node) => Promise<boolean>;

/** Beyond this many hints, one search of the tree costs less than a climb from each. */
const maxClimbs = 100;

export const isShowing: Test = async (node) => (await node.states()).has("showing");

/**
 * The open popups among what the app's events have pointed to, and the first time also within `frames`. With `climb`, a
 * hint may be a node inside the popup.
 */
export async function hintedPopups(
  app: Application,
  frames: readonly Node[],
  isPopup: Test,
  climb: boolean,
): Promise<Node[]> {
  const hints = popupHintsOf(app.peer);
  const isOpen: Test = async (node) => (await isPopup(node)) && isShowing(node);
  let popups: Node[] = [];
  await hints.follow(async (paths) => {
    const nodes = paths.map((path) => new Node(app.peer, path));
    const search = !hints.searched || (climb && paths.length > maxClimbs);
    const candidates = climb && !search ? await withAncestors(nodes) : nodes;
    const found = await Promise.all([filterAsync(candidates, isOpen), search ? searchBelow(frames, isOpen) : []]);
    popups = [...new Map(found.flat().map((node) => [node.id, node])).values()];
    return popups.map(({ path }) => path);
  });
  hints.searched = true;
  return popups;
}

async function withAncestors(nodes: Node[]): Promise<Node[]> {
  const all = new Map<string, Node>();
  async function climb(node: Node | null): Promise<void> {
    if (!node || node.path === rootPath || all.has(node.id)) return;
    all.set(node.id, node);
    await climb(await node.parent());
  }
  await Promise.all(nodes.map(climb));
  return [...all.values()];
}

/** It meets each node once, and lists no more of them than a search of as many windows would. */
function searchBelow(frames: readonly Node[], isOpen: Test): Promise<Node[]> {
  const met = new Set<string>();
  let room = limits.nodesPerWindow * frames.length;
  async function among(nodes: readonly Node[], depth: number): Promise<Node[]> {
    const found = nodes.map(async (node) => {
      if (met.has(node.id)) return [];
      met.add(node.id);
      const [open, states] = await Promise.all([depth > 0 && isOpen(node), node.states()]);
      // No event will tell of a focus that was given before anyone listened.
      if (states.has("focused")) noteFocus(node);
      const descend = states.has("showing") && !states.has("managesDescendants") && depth < limits.treeDepth;
      const children = descend && room > 0 ? (await node.children()).slice(0, room) : [];
      room -= children.length;
      return [...(open ? [node] : []), ...(await among(children, depth + 1))];
    });
    return (await Promise.all(found)).flat();
  }
  return among(frames, 0);
}
