import type { Node } from "../../accessibility/node.js";
import { area } from "../../geometry/rect.js";
import { popupsIn } from "../binding/popups.js";
import { allowanceOf } from "../tree/allowance.js";
import { Element, type Frame } from "../tree/element.js";
import { usualScales } from "./calibrate.js";
import { cellsInView } from "./cells-in-view.js";
import { placeChildren } from "./place-children.js";
import { noDrift } from "./space.js";

/** The root of a window's tree of elements. Each call starts a new tree, which uses what has been learnt since. */
export async function place(frame: Frame, node: Node = frame.node): Promise<Element> {
  const { window, toolkit, cache } = frame;
  const { coordinates } = toolkit;
  const extents = await toolkit.outerExtents(node, coordinates);
  const scales = usualScales(window, cache.scene.monitors);
  const { cropsOversizedWindows } = cache.services.desktop;
  const calibration =
    extents && area(extents) > 0
      ? await toolkit.calibrate({ node, extents, window, scales, cropsOversizedWindows })
      : {
          transform: { origin: window.content, scale: 1 },
          margin: Math.max(window.content.width, window.content.height),
        };
  const space = { ...calibration, coordinates, drift: noDrift, surface: window, document: null, popup: null };
  return new Element({ frame, readChildren }, toolkit, null, node, space, extents);
}

async function readChildren(parent: Element): Promise<Element[]> {
  const { frame, node } = parent;
  const count = await node.childCount();
  const unlisted = count !== 0 && (await parent.unlisted());
  allowanceOf(frame).noteRead(unlisted ? 0 : count);
  if (count === 0) return [];
  const listing = unlisted ? cellsInView(parent) : parent.toolkit.listChildren(node);
  const [nodes, popups] = await Promise.all([listing, popupsIn(frame)]);
  // A popup has a space of its own, and is placed as a child of the frame.
  const apart = new Set(popups.flat().map(({ id }) => id));
  return placeChildren(
    parent,
    nodes.filter((child) => !apart.has(child.id) && !parent.within(child)),
  );
}
