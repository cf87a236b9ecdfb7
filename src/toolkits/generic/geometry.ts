import type { Node } from "../../accessibility/node.js";
import { grow } from "../../geometry/rect.js";
import type { Rect } from "../../geometry/spaces.js";
import type { Calibration } from "../../targeting/placement/calibrate.js";
import { asOversized, centred, type FrameGeometry } from "../../targeting/placement/fit-frame.js";
import { innerBoxes } from "../../targeting/placement/inner-boxes.js";
import { unproved } from "../../targeting/placement/space.js";
import type { Element, Toolkit } from "../../targeting/tree/element.js";

type Box = Rect<"toolkit">;

/** For a toolkit whose extents all count from one origin. `toleranceOf` says how far a node's edges may be off. */
export function placeInSameSpace(
  parent: Element,
  nodes: Node[],
  toleranceOf?: (parent: Element, node: Node, extents: Box | null) => Promise<number>,
): Promise<Element[]> {
  const { space } = parent;
  return Promise.all(
    nodes.map(async (node) => {
      const extents = await node.extents(space.coordinates);
      return parent.child(node, space, extents, { tolerance: await toleranceOf?.(parent, node, extents) });
    }),
  );
}

/** Takes a subtree to count from the origin of the window or popup that it is in. */
export const placeInWindow: Toolkit["placeSubtree"] = async (parent, node) => {
  const { popup, document } = parent.space;
  const { space } =
    parent.lineage.findLast((each) => each.space.popup === popup && each.space.document === document) ?? parent;
  return { node, space: unproved(space), extents: await node.extents(space.coordinates) };
};

/** The last steps of a calibration. A tiled window with a header bar may keep an unseen, even border around its children. */
export async function fallBack(frame: FrameGeometry): Promise<Calibration> {
  const { extents } = frame;
  const [children] = await innerBoxes(frame.node, "window");
  const border = (children?.x ?? 0) - extents.x;
  const isEven = children?.y === extents.y + border && children.width === extents.width - 2 * border;
  return asOversized(frame) ?? (isEven ? asOversized(frame, grow(extents, -border)) : null) ?? centred(frame);
}
