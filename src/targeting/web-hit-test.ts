import { setTimeout as sleep } from "node:timers/promises";
import type { Node } from "../accessibility/node.js";
import type { Peer } from "../accessibility/peer.js";
import { turnsForEach } from "../accessibility/turns.js";
import { limits } from "../contract/limits.js";
import { bottom, contains, grow, right } from "../geometry/rect.js";
import { invert, mapPoint, type Point } from "../geometry/spaces.js";
import { controlAround, type Hit } from "./hit-test.js";
import type { Placed } from "./placed.js";
import { noteWay } from "./way-to-page.js";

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
const inTurn = turnsForEach();
/** The browsers whose last question ended in silence. Its answers may yet come, and be taken for the next one's. */
const unanswered = new WeakSet<Peer>();

/**
 * What a descent by the boxes finds at a point, unless a page says otherwise, which alone knows its stacking order. A page
 * is slow to answer, so it is asked as soon as the descent meets it. `confirmed` is false when it will not say.
 */
export async function withPagesWord(
  point: Point<"layout">,
  descend: (meet: (document: Placed) => void) => Promise<Hit | null>,
): Promise<{ hit: Hit | null; confirmed: boolean }> {
  const answers = new Map<Node | null, Promise<Node | null>>();
  const descent: Promise<Hit | null> = descend((document) => {
    noteWay(document);
    answers.set(document.node, askPage(document, point, descent));
  });
  const hit = await descent;
  if (!hit?.leaf.space.document) return { hit, confirmed: true };
  const own = await hitOf((await answers.get(hit.leaf.space.document)) ?? null, hit, point);
  return { hit: own ?? hit, confirmed: own !== null };
}

function askPage(document: Placed, point: Point<"layout">, byBoxes: Promise<Hit | null>): Promise<Node | null> {
  const { node, space, frame } = document;
  const at = mapPoint(invert(space.transform), point);
  const rim = byBoxes.then(
    (hit) => (hit?.leaf.space.document === node ? rimOf(hit) : null),
    () => null,
  );
  return inTurn(node.peer, () =>
    frame.toolkit === "chromium" ? askChromium(node, at, rim) : askFirefox(document, at),
  );
}

function rimOf(hit: Hit | null): Point<"toolkit"> | null {
  const box = hit?.control?.extents;
  return box ? { x: box.x + rimInset, y: box.y + box.height / 2 } : null;
}

/** `node` is the page's answer. Null when that decides nothing. */
async function hitOf(node: Node | null, byBoxes: Hit, point: Point<"layout">): Promise<Hit | null> {
  const { space, lineage, frame } = byBoxes.leaf;
  // Chromium can also stop at the document of an iframe that holds another.
  const above = byBoxes.control?.lineage.find((placed) => placed.node.id === node?.id);
  if (above && (await above.role()) === "document") return null;
  // Firefox stops at the label around a check box, whose click is the check box's.
  const around = byBoxes.control?.parent;
  if (around && node?.id === around.node.id && (await around.role()) === "label") return byBoxes;
  const inPage = lineage.filter((placed) => placed.space.document === space.document);
  const leaf = node && (await placeBelow(inPage, node, 0));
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
 * and the next answer that differs is the page's own. Clearing that result at once speeds the next question.
 *
 * The page says nothing of a point on the text of a toggle or menu button. If it stays silent, it is asked about `rim`,
 * a point of the control beside its text: that answer stands unless the page has one for our point after all.
 */
async function askChromium(
  document: Node,
  at: Point<"toolkit">,
  rimOfControl: Promise<Point<"toolkit"> | null>,
): Promise<Node | null> {
  // Silence counts from the end of the descent, whose calls keep the browser busy.
  let [start, rim]: [number, Point<"toolkit"> | null] = [Infinity, null];
  void rimOfControl.then((point) => ([start, rim] = [performance.now(), point]));
  const ask = (point: Point<"toolkit">): Promise<Node | null> => document.descendantAt(point, "window");
  let stage: "first" | "stale" | "cleared" | "rim" = "first";
  const wary = unanswered.delete(document.peer);
  let repeats = 0;
  do {
    const tryRim: boolean = rim !== null && stage === "cleared" && performance.now() - start > silenceMs;
    const [, answer] = await Promise.all([rim && tryRim && ask(rim), ask(at), stage === "stale" && ask(nowhere)]);
    if (tryRim) stage = "rim";
    if (answer?.id === document.id) {
      repeats = 0;
      if (stage !== "rim") stage = "cleared";
    } else if (stage === "first") stage = "stale";
    else if (stage !== "stale" && ((stage === "cleared" && !wary) || ++repeats > rimRepeats)) {
      ask(nowhere).catch(() => {});
      return answer;
    }
    await sleep(stage === "rim" || repeats > 0 ? rimPollMs : 1);
  } while (performance.now() - start < (rim ? document.peer.timeoutMs / 8 : silenceMs));
  unanswered.add(document.peer);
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
  if (depth >= limits.treeDepth) return null;
  const [above] = await Promise.all([node.parent(), node.role(), node.extents("window")]);
  const parent = above && (await placeBelow(known, above, depth + 1));
  return parent && ((await parent.placer(parent, [node]))[0] ?? null);
}
