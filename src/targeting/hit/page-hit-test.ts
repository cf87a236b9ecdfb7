import type { Node } from "../../accessibility/node.js";
import { limits } from "../../contract/limits.js";
import { contains, grow } from "../../geometry/rect.js";
import type { Point } from "../../geometry/spaces.js";
import { placeChildren } from "../placement/place-children.js";
import type { Element } from "../tree/element.js";
import { controlAround, type Hit } from "./hit-test.js";

export /** A page may name a node whose box misses the point by this much, in layout units. */
const rounding = 3;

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
    const byBoxes = descent.then(
      (hit) => (hit?.leaf.space.document === document.node ? hit.control : null),
      () => null,
    );
    const answer = document.toolkit.askPage(document, point, byBoxes);
    // It is not awaited if the descent fails or ends elsewhere.
    answer.catch(() => {});
    answers.set(document.node, answer);
  });
  const hit = await descent;
  if (!hit?.leaf.space.document) return { hit, confirmed: true };
  const own = await hitOf((await answers.get(hit.leaf.space.document)) ?? null, hit, point);
  return { hit: own ?? hit, confirmed: own !== null };
}

/** `node` is the page's answer. Null when that decides nothing. */
async function hitOf(node: Node | null, byBoxes: Hit, point: Point<"layout">): Promise<Hit | null> {
  const { space, lineage, toolkit } = byBoxes.leaf;
  // A page can also stop at the document of an iframe that holds another.
  const above = byBoxes.control?.lineage.find((element) => element.node.id === node?.id);
  if (above && (await above.role()) === "document") return null;
  if (above && byBoxes.control && (await toolkit.isOverlooked(byBoxes.control))) return byBoxes;
  // It may stop at the label around or beside a check box, whose click is the check box's.
  const around = byBoxes.control?.parent;
  if (around && node?.id === around.node.id && (await around.role()) === "label") return byBoxes;
  if (
    node &&
    (await byBoxes.control?.node.labels())?.some(({ id }) => id === node.id) &&
    (await isToggle(byBoxes.control))
  )
    return byBoxes;
  const inPage = lineage.filter((element) => element.space.document === space.document);
  const leaf = node && (await placeBelow(inPage, node, 0));
  if (!leaf || (leaf.box && !contains(grow(leaf.box, rounding), point))) return null;
  const control = await controlAround(leaf);
  const agreed = control !== null && control.node.id === byBoxes.control?.node.id;
  const contested = agreed && (await toolkit.pageMayHaveGuessed(byBoxes.control ?? control, byBoxes.contested, point));
  return { leaf, control, contested, mayBeCovered: false };
}

async function isToggle(control: Element | null): Promise<boolean> {
  return control !== null && ["checkbox", "radio", "switch"].includes(await control.role());
}

/** `known` is what has been placed already, up to the document. */
async function placeBelow(known: readonly Element[], node: Node, depth: number): Promise<Element | null> {
  const element = known.find((each) => each.node.id === node.id);
  if (element) return element;
  if (depth >= limits.treeDepth) return null;
  const [above] = await Promise.all([node.parent(), node.role(), node.extents("window")]);
  const parent = above && (await placeBelow(known, above, depth + 1));
  return parent && ((await placeChildren(parent, [node]))[0] ?? null);
}
