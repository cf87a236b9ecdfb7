import type { Toolkit } from "../../accessibility/application.js";
import type { Node } from "../../accessibility/node.js";
import { quirks } from "../../accessibility/quirks.js";
import type { Scene, Surface } from "../../desktops/desktop.js";
import { area, bottom, boundingBox, encloses, fromEdges, grow, intersect, right } from "../../geometry/rect.js";
import { mapRect, type Rect } from "../../geometry/spaces.js";
import { align, type Calibration, overlay } from "./calibrate.js";
import { noDrift } from "../../toolkits/gtk4/drift.js";
import { believedMargin, findPopup, type FreeAxes, isFarOff } from "./find-popup.js";
import { captureRegion } from "./capture-region.js";
import { innerBoxes } from "./inner-boxes.js";
import type { Element, Space } from "../tree/element.js";
import { popupsOf } from "../binding/popups.js";

/** What else may be a popup's outline: which of its boxes, counted from the outermost, and grown by how much on each side. */
const otherOutlines: Partial<Record<Toolkit, { box: number; x: number; y: number }>> = {
  // No node of a menu includes the rows of its round corners.
  chromium: { box: 1, x: 0, y: 12 },
  // A panel's box includes its shadow.
  firefox: { box: 0, x: -4, y: -4 },
  // In libadwaita's dark style the border has the colour of the shadow.
  gtk4: { box: 1, x: -1, y: -1 },
};

/** The window's open popups, as further children of its frame, the topmost last. */
export async function placePopups(root: Element): Promise<Element[]> {
  const popups = await popupsOf(root.frame);
  const element = popups.map(async (nodes) => {
    const space = await spaceOf(root, nodes);
    return Promise.all(nodes.map(async (node) => root.child(node, space, await node.extents(space.coordinates))));
  });
  return (await Promise.all(element)).flat();
}

/** From the compositor where it lists the popup, and otherwise what the toolkit believes. */
async function spaceOf(root: Element, nodes: Node[]): Promise<Space> {
  const { cache, window, toolkit } = root.frame;
  const believed = { ...(await believedSpace(root)), popup: nodes[0] ?? null, drift: noDrift };
  const listed = cache.scene.surfaces.filter((each) => each.kind === "popup" && cache.windowOf(each) === window);
  const fits = await Promise.all(listed.map((surface) => fit(nodes, surface, believed, toolkit)));
  const matches = listed.flatMap((surface, index) => (fits[index] ? { ...believed, ...fits[index], surface } : []));
  const [only] = matches;
  if (only && matches.length === 1) return only;

  // Nothing moves an X11 popup, or a GTK 3 popover, from where its toolkit put it.
  const isPopover = toolkit === "gtk3" && !(await nodes[0]?.inPopupLayer());
  const knowsItsPlace = isPopover || (window.protocol === "x11" && toolkit !== "gtk4");
  if (knowsItsPlace) return believed;
  return (await seenSpace(root, nodes, believed)) ?? { ...believed, margin: believedMargin };
}

async function seenSpace({ frame }: Element, nodes: Node[], believed: Space): Promise<Space | null> {
  const own = await drawnBoxes(nodes, believed, frame.toolkit === "gtk4");
  const boxes = [...own, ...otherOutline(frame.toolkit, own)].map((box) => mapRect(believed.transform, box));
  const [whole] = boxes;
  const picture = whole && (await captureRegion(frame.cache, grow(whole, believedMargin)));
  if (!picture) return null;
  const offset = findPopup(
    picture.outlines,
    boxes.map((box) => mapRect(picture.transform, box)),
    freeAxes(whole, frame.toolkit, frame.cache.scene),
  );
  const { origin, scale } = believed.transform;
  if (!offset) return null;
  const transform = { origin: { x: origin.x + offset.x, y: origin.y + offset.y }, scale };
  return { ...believed, transform, mayBeLookAlike: isFarOff(offset) };
}

/**
 * A compositor moves a popup only along an axis on which it would leave its monitor. Anything further off is another thing
 * of the same size.
 */
function freeAxes(box: Rect<"layout">, toolkit: Toolkit, { monitors }: Scene): FreeAxes {
  const monitor = monitors.find(({ bounds }) => intersect(bounds, box))?.bounds;
  if (!monitor || !quirks[toolkit].tellsPopupPlace) return { x: true, y: true };
  return {
    x: box.x < monitor.x || right(box) > right(monitor),
    y: box.y < monitor.y || bottom(box) > bottom(monitor),
  };
}

function otherOutline(toolkit: Toolkit, boxes: Rect<"toolkit">[]): Rect<"toolkit">[] {
  const by = otherOutlines[toolkit];
  const box = by && boxes[by.box];
  return box ? [fromEdges(box.x - by.x, box.y - by.y, right(box) + by.x, bottom(box) + by.y)] : [];
}

/** The boxes that may be what is drawn of a popup, without its shadow and arrow. */
async function drawnBoxes(nodes: Node[], { coordinates }: Space, isGtk4: boolean): Promise<Rect<"toolkit">[]> {
  const own = (await Promise.all(nodes.map((node) => node.extents(coordinates)))).filter((box) => box !== null);
  const [first] = nodes;
  if (!first || own.length === 0) return [];
  // GTK 4 shows a popover before laying it out. Its child is then only padding, which any small square would match.
  if (isGtk4 && area(boundingBox(own)) === 0) return [];
  const inner = await innerBoxes(first, coordinates, true);
  const distinct = new Map([boundingBox(own), ...inner].map((box) => [JSON.stringify(box), box]));
  // Below a GTK 4 popover's first child, drift sets in.
  return [...distinct.values()].slice(0, isGtk4 ? 2 : 4);
}

/** Popups count from their parent window in SCREEN coordinates, but for GTK 4, which has none, and Firefox. */
async function believedSpace({ frame, node, space, box }: Element): Promise<Space> {
  const onScreen = frame.toolkit === "gtk4" || frame.toolkit === "firefox" ? null : await node.extents("screen");
  if (!onScreen || !box) return space;
  return { ...space, coordinates: "screen", transform: align(onScreen, box, space.transform.scale) };
}

async function fit(nodes: Node[], surface: Surface, believed: Space, toolkit: Toolkit): Promise<Calibration | null> {
  const { coordinates, transform } = believed;
  const boxes = await drawnBoxes(nodes, believed, toolkit === "gtk4");
  const whole = overlay(boxes, [surface.buffer, surface.content], [transform.scale]);
  if (whole || toolkit !== "gtk3") return whole;

  // GTK 3 counts WINDOW from the popup's buffer, so its items can be placed without a node for the menu itself.
  const [own, believedBox] = [await nodes[0]?.extents("window"), await nodes[0]?.extents(coordinates)];
  if (!own || !believedBox || !boxes[0] || !surface.buffer) return null;
  const shifted = align(
    { ...own, x: believedBox.x - own.x, y: believedBox.y - own.y },
    surface.buffer,
    transform.scale,
  );
  const items = mapRect(shifted, boxes[0]);
  const fills =
    encloses(grow(surface.content, 1), items) && encloses(grow(items, 12 * transform.scale), surface.content);
  return fills ? { transform: shifted, margin: 0 } : null;
}
