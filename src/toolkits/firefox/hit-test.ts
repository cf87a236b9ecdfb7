import type { Node } from "../../accessibility/node.js";
import { limits } from "../../contract/limits.js";
import { bottom, right } from "../../geometry/rect.js";
import { type Point } from "../../geometry/spaces.js";
import type { Element } from "../../targeting/tree/element.js";

/** How far inside a page's far corner it is asked, in toolkit units. */
const cornerInset = 3;

export async function askFirefox(document: Element, at: Point<"toolkit">): Promise<Node | null> {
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
  const corner = { x: right(extents) - cornerInset, y: bottom(extents) - cornerInset };
  const factors = [1, ...frame.cache.scene.monitors.flatMap(({ scale }) => [scale, Math.ceil(scale)])];
  const inside = await Promise.all(factors.map((factor) => node.descendantAt(scaled(corner, factor), "window")));
  const fitting = factors.filter((_, index) => inside[index]);
  return fitting.length > 0 ? Math.max(...fitting) : null;
}

async function askLevelByLevel(node: Node, at: Point<"toolkit">, depth: number): Promise<Node> {
  const child = depth < limits.treeDepth ? await node.descendantAt(at, "window") : null;
  return child && child.id !== node.id ? askLevelByLevel(child, at, depth + 1) : node;
}
