import { setTimeout as sleep } from "node:timers/promises";
import type { Node } from "../accessibility/node.js";
import { limits } from "../contract/limits.js";
import { invert, mapPoint, type Point } from "../geometry/spaces.js";
import { controlAround, type Hit } from "./hit-test.js";
import type { Placed } from "./placed.js";

/** How long to wait for a page to name something where the boxes show no control. It may truly be blank there. */
const blankMs = 60;
const nowhere = { x: -100_000, y: -100_000 };

/** One at a time for each browser, since Chromium keeps a single last answer. */
const turns = new WeakMap<object, Promise<unknown>>();

/** What the page itself says is at a point, which alone knows its stacking order. `byBoxes` is a hit inside the page. Null when it will not say. */
export async function webHitTest(byBoxes: Hit, point: Point<"layout">): Promise<Hit | null> {
  const { space, lineage, frame } = byBoxes.leaf;
  const document = lineage.find(({ node }) => node === space.document);
  if (!document) return null;
  const at = mapPoint(invert(space.transform), point);
  const { peer } = document.node;
  const ask = (): Promise<Node | null> =>
    frame.toolkit === "chromium"
      ? askChromium(document.node, at, byBoxes.control ? peer.timeoutMs / 8 : blankMs)
      : askLevelByLevel(document.node, at, 0);
  const turn = (turns.get(peer) ?? Promise.resolve()).then(ask, ask);
  turns.set(peer, turn);

  const node = await turn;
  // Chromium also gives the document when it drops its answer, as for the text of a button that opens a menu.
  if (node?.id === document.node.id && byBoxes.control) return null;
  const leaf = node && (await placeBelow(document, node, 0));
  return leaf && { leaf, control: await controlAround(leaf), contested: false };
}

/**
 * Chromium answers at once, with its previous result or a guess, and only then asks the page. A point outside the page
 * gives the document, which covers every point. So once the document comes back for our point, the old result is gone,
 * and the next answer that differs is the page's own.
 */
async function askChromium(document: Node, at: Point<"toolkit">, patienceMs: number): Promise<Node | null> {
  const deadline = performance.now() + patienceMs;
  let cleared = false;
  do {
    const [answer] = await Promise.all([
      document.descendantAt(at, "window"),
      cleared || document.descendantAt(nowhere, "window"),
    ]);
    if (answer?.id === document.id) cleared = true;
    else if (cleared) return answer;
    await sleep(1);
  } while (performance.now() < deadline);
  return cleared ? document : null;
}

async function askLevelByLevel(node: Node, at: Point<"toolkit">, depth: number): Promise<Node> {
  const child = depth < limits.treeDepth ? await node.descendantAt(at, "window") : null;
  return child && child.id !== node.id ? askLevelByLevel(child, at, depth + 1) : node;
}

async function placeBelow(document: Placed, node: Node, depth: number): Promise<Placed | null> {
  if (node.id === document.node.id) return document;
  const above = depth < limits.treeDepth ? await node.parent() : null;
  const parent = above && (await placeBelow(document, above, depth + 1));
  return parent && ((await parent.placer(parent, [node]))[0] ?? null);
}
