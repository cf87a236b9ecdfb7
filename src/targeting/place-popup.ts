import type { Node } from "../accessibility/node.js";
import type { Frame } from "./bind.js";
import { noDrift } from "./drift.js";
import type { Space } from "./placed.js";
import { overlay } from "./calibrate.js";

/** Seen to be up to 13 units off where it opened as asked; a compositor may also have moved it to fit the screen. */
const unlistedMargin = 16;

/** A popup's own space: from the compositor where that lists popups, and otherwise what its toolkit believes. */
export async function popupSpace(frame: Frame, popup: Node, believed: Space): Promise<Space> {
  const { sight, window } = frame;
  const extents = await popup.extents(believed.coordinates);
  const listed = sight.scene.surfaces.filter(
    (surface) => surface.kind === "popup" && sight.windowOf(surface) === window,
  );
  const matches = listed.flatMap((surface) => {
    const fit = extents && overlay([extents], [surface.content, surface.buffer], [believed.transform.scale]);
    return fit ? { ...believed, ...fit, surface, popup, drift: noDrift } : [];
  });
  const [only] = matches;
  return only && matches.length === 1 ? only : { ...believed, popup, margin: believed.margin + unlistedMargin };
}
