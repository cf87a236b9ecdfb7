import type { Node } from "../accessibility/node.js";
import { wakeDocument } from "../toolkits/firefox/wake.js";
import { encloses, grow } from "../geometry/rect.js";
import { mapRect, type Rect } from "../geometry/spaces.js";
import { align, overlay, overlayAtAnyScale } from "./placement/calibrate.js";
import type { Element, Space } from "./tree/element.js";

/** Places a browser's outermost document, which starts a space of its own. */
export async function placeDocument(parent: Element, node: Node): Promise<Element> {
  const isFirefox = parent.frame.toolkit === "firefox";
  const document = isFirefox ? await wakeDocument(node, parent.frame.cache.services.progress) : node;
  const extents = await document.extents(parent.space.coordinates);
  const space = { ...parent.space, document };
  return parent.child(document, isFirefox ? space : chromiumSpace(parent, space, extents), extents);
}

/**
 * Chromium counts web content in buffer pixels and its own interface in other units. The buffer's scale need not be the
 * monitor's, so the factor comes from the document's size and that of the view that holds it.
 */
function chromiumSpace(parent: Element, space: Space, extents: Rect<"toolkit"> | null): Space {
  const holder = parent.lineage.find(({ box }) => box)?.box;
  if (!holder || !extents || extents.width === 0 || extents.height === 0) return space;

  const fills = overlay([extents], [holder], [space.transform.scale]) ?? overlayAtAnyScale([extents], [holder]);
  if (fills) return { ...space, transform: fills.transform };

  // Docked developer tools take part of the holder, and leave the document one of its two sides.
  const scale = Math.min(holder.width / extents.width, holder.height / extents.height);
  const transform = { origin: space.transform.origin, scale };
  if (encloses(grow(holder, 2), mapRect(transform, extents))) return { ...space, transform };
  const unexplained = Math.max(holder.width - extents.width * scale, holder.height - extents.height * scale);
  return { ...space, transform: align(extents, holder, scale), margin: space.margin + unexplained };
}
