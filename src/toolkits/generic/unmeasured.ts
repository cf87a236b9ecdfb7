import { unproved } from "../../targeting/placement/space.js";
import type { Toolkit } from "../../targeting/tree/element.js";
import { generic } from "./index.js";

/** For a toolkit that nobody has measured. A frame of the right size does not prove where its controls count from. */
export const unmeasured: Toolkit = {
  ...generic,
  calibrate: async (frame) => unproved(await generic.calibrate(frame)),
  async placeChildren(parent, nodes) {
    const children = await generic.placeChildren(parent, nodes);
    // A popup has a space of its own.
    return children.map(({ node, space, extents }) => parent.child(node, unproved(space), extents));
  },
};
