import type { Node } from "../../accessibility/node.js";
import { quirks } from "../../accessibility/quirks.js";
import { atspiRole } from "../../accessibility/roles.js";
import { area, grow } from "../../geometry/rect.js";
import type { Rect } from "../../geometry/spaces.js";
import type { Frame } from "../binding/bind.js";
import {
  byTitleBar,
  type Calibration,
  centreOn,
  cutOff,
  insideDecoration,
  overlay,
  overlayAtAnyScale,
  usualScales,
} from "./calibrate.js";
import { noDrift } from "../../toolkits/gtk4/drift.js";
import { innerBoxes } from "./inner-boxes.js";
import { toleranceOf } from "../looseness.js";
import { placeDocument } from "../place-document.js";
import { placeGtk4 } from "../../toolkits/gtk4/place.js";
import { Element } from "../tree/element.js";

/** The root of a window's placed tree. Each call starts a new tree, which uses what has been learnt since. */
export async function place(frame: Frame, node: Node = frame.node): Promise<Element> {
  const { window, toolkit } = frame;
  const { coordinates } = quirks[toolkit];
  const extents = await node.extents(coordinates);
  const calibration = extents && area(extents) > 0 ? await calibrate(frame, node, extents) : null;
  const lost = {
    transform: { origin: window.content, scale: 1 },
    margin: Math.max(window.content.width, window.content.height),
  };
  const space = { ...(calibration ?? lost), drift: noDrift, surface: window, document: null, popup: null };
  const placer = toolkit === "gtk4" ? placeGtk4 : placeByWindow;
  return new Element(frame, placer, null, node, { ...space, coordinates }, extents);
}

/** Finds the toolkit's box that is one of the compositor's rectangles. Shadows and title bars are why either may not be. */
async function calibrate(frame: Frame, node: Node, extents: Rect<"toolkit">): Promise<Calibration> {
  const { window, toolkit, cache } = frame;
  const scales = usualScales(window, cache.scene.monitors);
  const rects = [window.buffer, window.content, window.bounds];
  // Without a compositor, Firefox's frame lies inside an even border of its own.
  const bordered = { x: 0, y: 0, width: extents.width + 2 * extents.x, height: extents.height + 2 * extents.y };
  const whole =
    overlay([extents], rects, scales) ?? (toolkit === "firefox" ? overlay([bordered], [window.buffer], scales) : null);
  if (whole) return whole;

  const cut = (box: Rect<"toolkit"> | undefined): Calibration | null =>
    box && window.protocol === "wayland" ? cutOff(box, window.content, cache.services.desktop.kind === "sway") : null;
  const { ownDecoration, browser } = quirks[toolkit];
  if (ownDecoration) {
    const decorated = insideDecoration(extents, window.content, scales) ?? overlayAtAnyScale([extents], rects);
    return decorated ?? cut(extents) ?? centreOn(extents, window.content, scales);
  }
  const inner = await innerBoxes(node, "window");
  return (
    overlay(inner, [window.content], scales) ??
    byTitleBar(extents, inner, window.content, scales) ??
    (browser ? overlayAtAnyScale([extents], [window.buffer]) : null) ??
    (browser ? overlayAtAnyScale([...inner.toReversed(), extents], [window.content]) : null) ??
    cut(extents) ??
    cut(insideBorder(extents, inner[0])) ??
    centreOn(extents, window.content, scales)
  );
}

/** A tiled GTK 3 window with a header bar keeps an unseen, even border around its children. */
function insideBorder(frame: Rect<"toolkit">, children: Rect<"toolkit"> | undefined): Rect<"toolkit"> | undefined {
  const border = (children?.x ?? 0) - frame.x;
  const even = children?.y === frame.y + border && children.width === frame.width - 2 * border;
  return even ? grow(frame, -border) : undefined;
}

/** Firefox's hidden menu bar has no box, but its buttons have one and say that they show. */
async function isHiddenToolbar(element: Element): Promise<boolean> {
  const { frame, space, extents } = element;
  return frame.toolkit === "firefox" && !space.document && !extents && (await element.role()) === "toolbar";
}

async function placeByWindow(parent: Element, nodes: Node[]): Promise<Element[]> {
  const { space, frame } = parent;
  if (await isHiddenToolbar(parent)) return [];
  const mayBeDocument = quirks[frame.toolkit].browser && !space.document;
  return Promise.all(
    nodes.map(async (node) => {
      if (mayBeDocument && (await node.role()) === atspiRole.documentWeb) return placeDocument(parent, node);
      const extents = await node.extents(space.coordinates);
      return parent.child(node, space, extents, await toleranceOf(parent, node, extents));
    }),
  );
}
