import type { Node } from "../../accessibility/node.js";
import { mutexPerPeer } from "../../accessibility/mutex.js";
import { limits } from "../../contract/limits.js";
import { bottom, contains, grow, right } from "../../geometry/rect.js";
import { invert, mapPoint, type Point } from "../../geometry/spaces.js";
import { askChromium } from "../../toolkits/chromium/hit-test.js";
import { controlAround, type Hit } from "./hit-test.js";
import type { Element } from "../tree/element.js";
import { noteWay } from "../../toolkits/chromium/path-to-page.js";

const rimInset = 3;
/** How far from a check box its label is taken to reach, in layout units. */
const labelWidth = 400;
const labelMargin = 20;

/** One at a time for each browser, since Chromium keeps a single last answer. */
const inTurn = mutexPerPeer();

/**
 * What a descent by the boxes finds at a point, unless a page says otherwise, which alone knows its stacking order. A page
 * is slow to answer, so it is asked as soon as the descent meets it. `confirmed` is false when it will not say.
 */
export async function withPageHitTest(
  point: Point<"layout">,
  descend: (meet: (document: Element) => void) => Promise<Hit | null>,
): Promise<{ hit: Hit | null; confirmed: boolean }> {
  const answers = new Map<Node | null, Promise<Node | null>>();
  const descent: Promise<Hit | null> = descend((document) => {
    noteWay(document);
    const answer = askPage(document, point, descent);
    // It is not awaited if the descent fails or ends elsewhere.
    answer.catch(() => {});
    answers.set(document.node, answer);
  });
  const hit = await descent;
  if (!hit?.leaf.space.document) return { hit, confirmed: true };
  const own = await hitOf((await answers.get(hit.leaf.space.document)) ?? null, hit, point);
  return { hit: own ?? hit, confirmed: own !== null };
}

function askPage(document: Element, point: Point<"layout">, byBoxes: Promise<Hit | null>): Promise<Node | null> {
  const { node, space, frame } = document;
  const at = mapPoint(invert(space.transform), point);
  const rim = byBoxes.then(
    (hit) => (hit?.leaf.space.document === node ? rimOf(hit) : null),
    () => null,
  );
  return inTurn(node.peer, () =>
    frame.toolkit === "chromium" ? askChromium(node, at, rim, frame.cache.services.progress) : askFirefox(document, at),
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
  const above = byBoxes.control?.lineage.find((element) => element.node.id === node?.id);
  if (above && (await above.role()) === "document") return null;
  // Firefox stops at the label around a check box, whose click is the check box's.
  const around = byBoxes.control?.parent;
  if (around && node?.id === around.node.id && (await around.role()) === "label") return byBoxes;
  const inPage = lineage.filter((element) => element.space.document === space.document);
  const leaf = node && (await placeBelow(inPage, node, 0));
  if (!leaf || (leaf.box && !contains(grow(leaf.box, rimInset), point))) return null;
  const control = await controlAround(leaf);
  const agreed = frame.toolkit === "chromium" && control?.node.id === byBoxes.control?.node.id;
  return { leaf, control, contested: agreed && (await mayBeGuess(byBoxes, point)), nearQtMark: false };
}

/**
 * Chromium falls back on a guess from the boxes when the page is silent, or names a node whose box is elsewhere. It does
 * that for a check box's label, which has no node of its own. So where something later may cover a control, its word is not enough.
 */
async function mayBeGuess({ control, contested }: Hit, point: Point<"layout">): Promise<boolean> {
  if (!control) return false;
  if (contested && (await control.node.childCount()) === 0) return true;
  const later = await Promise.all(
    control.lineage.map(async (element) => {
      const siblings = element.parent?.space.document ? await element.parent.children() : [];
      return siblings.slice(siblings.indexOf(element) + 1);
    }),
  );
  const near = later
    .flat()
    .filter(({ box }) => box && contains(grow({ ...box, width: labelWidth }, labelMargin), point));
  const roles = await Promise.all(near.map((element) => element.role()));
  return roles.includes("checkbox") || roles.includes("radio");
}

async function askFirefox(document: Element, at: Point<"toolkit">): Promise<Node | null> {
  const ratio = await firefoxPixelRatio(document);
  return ratio === null ? null : askLevelByLevel(document.node, scaled(at, ratio), 0);
}

const scaled = ({ x, y }: Point<"toolkit">, factor: number): Point<"toolkit"> => ({ x: x * factor, y: y * factor });

/**
 * Firefox counts buffer pixels in its hit test and in the boxes of text, whatever its extents are in. The far corner of
 * the element's page shows the factor.
 */
export async function firefoxPixelRatio({ lineage, space, frame }: Element): Promise<number | null> {
  const { node, extents } = lineage.find((each) => each.node === space.document) ?? {};
  if (!node || !extents) return null;
  const corner = { x: right(extents) - rimInset, y: bottom(extents) - rimInset };
  const factors = [1, ...frame.cache.scene.monitors.flatMap(({ scale }) => [scale, Math.ceil(scale)])];
  const inside = await Promise.all(factors.map((factor) => node.descendantAt(scaled(corner, factor), "window")));
  const fitting = factors.filter((_, index) => inside[index]);
  return fitting.length > 0 ? Math.max(...fitting) : null;
}

async function askLevelByLevel(node: Node, at: Point<"toolkit">, depth: number): Promise<Node> {
  const child = depth < limits.treeDepth ? await node.descendantAt(at, "window") : null;
  return child && child.id !== node.id ? askLevelByLevel(child, at, depth + 1) : node;
}

/** `known` is what has been placed already, up to the document. */
async function placeBelow(known: readonly Element[], node: Node, depth: number): Promise<Element | null> {
  const element = known.find((each) => each.node.id === node.id);
  if (element) return element;
  if (depth >= limits.treeDepth) return null;
  const [above] = await Promise.all([node.parent(), node.role(), node.extents("window")]);
  const parent = above && (await placeBelow(known, above, depth + 1));
  return parent && ((await parent.placer(parent, [node]))[0] ?? null);
}
