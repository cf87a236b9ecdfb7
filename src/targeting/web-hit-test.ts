import { setTimeout as sleep } from "node:timers/promises";
import type { Node } from "../accessibility/node.js";
import { limits } from "../contract/limits.js";
import { bottom, contains, grow, right } from "../geometry/rect.js";
import { invert, mapPoint, type Point } from "../geometry/spaces.js";
import { controlAround, type Hit } from "./hit-test.js";
import type { Placed } from "./placed.js";

/** A page that has named nothing in this time may be blank there. */
const silenceMs = 50;
const rimRepeats = 3;
const rimPollMs = 5;
const rimInset = 3;
/** How far from a check box its label is taken to reach, in layout units. */
const labelWidth = 400;
const labelMargin = 20;
const nowhere = { x: -100_000, y: -100_000 };

/** One at a time for each browser, since Chromium keeps a single last answer. */
const turns = new WeakMap<object, Promise<unknown>>();

/** What the page itself says is at a point, which alone knows its stacking order. `byBoxes` is a hit inside the page. Null when it will not say. */
export async function webHitTest(byBoxes: Hit, point: Point<"layout">): Promise<Hit | null> {
  const { space, lineage, frame } = byBoxes.leaf;
  const document = lineage.find(({ node }) => node === space.document);
  if (!document) return null;
  const at = mapPoint(invert(space.transform), point);
  const box = byBoxes.control?.extents;
  const rim = box ? { x: box.x + rimInset, y: box.y + box.height / 2 } : null;
  const { peer } = document.node;
  const ask = (): Promise<Node | null> =>
    frame.toolkit === "chromium" ? askChromium(document.node, at, rim) : askFirefox(document, at);
  const turn = (turns.get(peer) ?? Promise.resolve()).then(ask, ask);
  turns.set(peer, turn);

  const node = await turn;
  // Chromium can also stop at the document of an iframe that holds another.
  const above = byBoxes.control?.lineage.find((placed) => placed.node.id === node?.id);
  if (above && (await above.role()) === "document") return null;
  // Firefox stops at the label around a check box, whose click is the check box's.
  const around = byBoxes.control?.parent;
  if (around && node?.id === around.node.id && (await around.role()) === "label") return byBoxes;
  const leaf = node && (await placeBelow(lineage.slice(0, lineage.indexOf(document) + 1), node, 0));
  if (!leaf || (leaf.box && !contains(grow(leaf.box, rimInset), point))) return null;
  const control = await controlAround(leaf);
  const agreed = frame.toolkit === "chromium" && control?.node.id === byBoxes.control?.node.id;
  return { leaf, control, contested: agreed && (await mayBeGuess(byBoxes, point)) };
}

/**
 * Chromium falls back on a guess from the boxes when the page is silent, or names a node whose box is elsewhere. It does
 * that for a check box's label, which has no node of its own. So where something later may cover a control, its word is not enough.
 */
async function mayBeGuess({ control, contested }: Hit, point: Point<"layout">): Promise<boolean> {
  if (!control) return false;
  if (contested && (await control.node.childCount()) === 0) return true;
  const later = await Promise.all(
    control.lineage.map(async (placed) => {
      const siblings = placed.parent?.space.document ? await placed.parent.children() : [];
      return siblings.slice(siblings.indexOf(placed) + 1);
    }),
  );
  const near = later
    .flat()
    .filter(({ box }) => box && contains(grow({ ...box, width: labelWidth }, labelMargin), point));
  const roles = await Promise.all(near.map((placed) => placed.role()));
  return roles.includes("checkbox") || roles.includes("radio");
}

/**
 * Chromium answers at once, with its previous result or a guess, and only then asks the page. A point outside the page
 * gives the document, which covers every point. So once the document comes back for our point, the old result is gone,
 * and the next answer that differs is the page's own.
 *
 * The page says nothing of a point on the text of a toggle or menu button. If it stays silent, it is asked about `rim`,
 * a point of the control beside its text: that answer stands unless the page has one for our point after all.
 */
async function askChromium(document: Node, at: Point<"toolkit">, rim: Point<"toolkit"> | null): Promise<Node | null> {
  const start = performance.now();
  const patienceMs = rim ? document.peer.timeoutMs / 8 : silenceMs;
  const ask = (point: Point<"toolkit">): Promise<Node | null> => document.descendantAt(point, "window");
  let stage: "stale" | "cleared" | "rim" = "stale";
  let repeats = 0;
  do {
    const tryRim: boolean = rim !== null && stage === "cleared" && performance.now() - start > silenceMs;
    const [, answer] = await Promise.all([rim && tryRim && ask(rim), ask(at), stage === "stale" && ask(nowhere)]);
    if (tryRim) stage = "rim";
    if (answer?.id === document.id) {
      repeats = 0;
      if (stage === "stale") stage = "cleared";
    } else if (stage === "cleared" || (stage === "rim" && ++repeats > rimRepeats)) return answer;
    await sleep(stage === "rim" ? rimPollMs : 1);
  } while (performance.now() - start < patienceMs);
  return stage === "stale" ? null : document;
}

/** Firefox's hit test takes buffer pixels, whatever its extents are in. The page's far corner shows the factor. */
async function askFirefox({ node, extents, frame }: Placed, at: Point<"toolkit">): Promise<Node | null> {
  if (!extents) return null;
  const scaled = ({ x, y }: Point<"toolkit">, factor: number): Point<"toolkit"> => ({ x: x * factor, y: y * factor });
  const corner = { x: right(extents) - rimInset, y: bottom(extents) - rimInset };
  const factors = [1, ...frame.sight.scene.monitors.flatMap(({ scale }) => [scale, Math.ceil(scale)])];
  const inside = await Promise.all(factors.map((factor) => node.descendantAt(scaled(corner, factor), "window")));
  const fitting = factors.filter((_, index) => inside[index]);
  return fitting.length > 0 ? askLevelByLevel(node, scaled(at, Math.max(...fitting)), 0) : null;
}

async function askLevelByLevel(node: Node, at: Point<"toolkit">, depth: number): Promise<Node> {
  const child = depth < limits.treeDepth ? await node.descendantAt(at, "window") : null;
  return child && child.id !== node.id ? askLevelByLevel(child, at, depth + 1) : node;
}

/** `known` is what has been placed already, up to the document. */
async function placeBelow(known: readonly Placed[], node: Node, depth: number): Promise<Placed | null> {
  const placed = known.find((each) => each.node.id === node.id);
  if (placed) return placed;
  const above = depth < limits.treeDepth ? await node.parent() : null;
  const parent = above && (await placeBelow(known, above, depth + 1));
  return parent && ((await parent.placer(parent, [node]))[0] ?? null);
}
