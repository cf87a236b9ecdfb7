import type { Node } from "../../accessibility/node.js";
import type { Scene, Surface } from "../../desktops/desktop.js";
import { bottom, boundingBox, fromEdges, grow, intersect, right } from "../../geometry/rect.js";
import { mapRect, type Rect, type Size } from "../../geometry/spaces.js";
import { popupsOf } from "../binding/popups.js";
import type { Element, Toolkit } from "../tree/element.js";
import { align, type Calibration, overlay } from "./calibrate.js";
import { captureRegion } from "./capture-region.js";
import { believedMargin, findPopup, type FreeAxes, isFarOff } from "./find-popup.js";
import { innerBoxes } from "./inner-boxes.js";
import { noDrift, type Space, unprovedMargin } from "./space.js";

/** The window's open popups, as further children of its frame, the topmost last. */
export async function placePopups(root: Element): Promise<Element[]> {
  const popups = await popupsOf(root.frame);
  const spaces = new Map<Node[], Promise<Space>>();
  function spaceFor(nodes: Node[]): Promise<Space> {
    const space = spaces.get(nodes) ?? spaceOf(root, nodes, (opener) => spaceAround(opener, nodes));
    spaces.set(nodes, space);
    return space;
  }
  async function spaceAround(opener: Node, opened: Node[]): Promise<Space | null> {
    const ids = [opener.id, (await opener.parent())?.id];
    const [outer] = ids.flatMap((id) =>
      popups.filter((nodes) => nodes !== opened && nodes.some((node) => node.id === id)),
    );
    return outer ? spaceFor(outer) : null;
  }
  const placed = popups.map(async (nodes) => {
    const space = await spaceFor(nodes);
    return Promise.all(
      nodes.map(async (node) =>
        root.child(node, space, await root.frame.toolkit.outerExtents(node, space.coordinates)),
      ),
    );
  });
  return (await Promise.all(placed)).flat();
}

/** From the compositor where it lists the popup, and otherwise what the toolkit believes. */
async function spaceOf(
  root: Element,
  nodes: Node[],
  spaceAround: (opener: Node) => Promise<Space | null>,
): Promise<Space> {
  const { cache, window, toolkit } = root.frame;
  const believed = { ...(await believedSpace(root)), popup: nodes[0] ?? null, drift: noDrift };
  const listed = cache.scene.surfaces.filter((each) => each.kind === "popup" && cache.windowOf(each) === window);
  const fits = await Promise.all(listed.map((surface) => fit(nodes, surface, believed, toolkit)));
  const matches = listed.flatMap((surface, index) => (fits[index] ? { ...believed, ...fits[index], surface } : []));
  const [only] = matches;
  if (only && matches.length === 1) return only;

  if (nodes[0] && (await toolkit.popupStaysPut(nodes[0], window))) return believed;
  const expected = await toolkit.placeByOpener(nodes, believed, spaceAround);
  if (expected?.margin === 0) return expected;
  const likely = { ...(expected ?? believed), margin: believed.margin };
  if (expected && expected.margin <= unprovedMargin)
    return (await seenSpace(root, nodes, likely, { x: false, y: false })) ?? expected;
  return (await seenSpace(root, nodes, likely)) ?? { ...likely, margin: believedMargin };
}

async function seenSpace(
  { frame }: Element,
  nodes: Node[],
  believed: Space,
  freedom?: FreeAxes,
): Promise<Space | null> {
  const own = await drawnBoxes(nodes, believed, frame.toolkit);
  const boxes = [...own, ...otherOutline(frame.toolkit, own)].map((box) => mapRect(believed.transform, box));
  const [whole] = boxes;
  if (!whole) return null;
  const near = grow(whole, believedMargin);
  // Were its true place left out, the only thing of its size in the picture would be taken for it.
  const anywhere = !freedom && !frame.toolkit.tellsPopupPlace;
  const picture = await captureRegion(
    frame.cache,
    anywhere ? boundingBox([near, reachFrom(frame.window.content, whole)]) : near,
  );
  if (!picture) return null;
  const offset = findPopup(
    picture.outlines,
    boxes.map((box) => mapRect(picture.transform, box)),
    freedom ?? freeAxes(whole, frame.toolkit, frame.cache.scene),
  );
  const { origin, scale } = believed.transform;
  if (!offset) return null;
  const transform = { origin: { x: origin.x + offset.x, y: origin.y + offset.y }, scale };
  return { ...believed, transform, mayBeLookAlike: isFarOff(offset) };
}

/** All that a popup can cover which opens at some point of a window, in any direction. */
function reachFrom(window: Rect<"layout">, { width, height }: Size): Rect<"layout"> {
  return fromEdges(window.x - width, window.y - height, right(window) + width, bottom(window) + height);
}

/**
 * A compositor moves a popup only along an axis on which it would leave its monitor. Anything further off is another thing
 * of the same size.
 */
function freeAxes(box: Rect<"layout">, toolkit: Toolkit, { monitors }: Scene): FreeAxes {
  const monitor = monitors.find(({ bounds }) => intersect(bounds, box))?.bounds;
  if (!monitor || !toolkit.tellsPopupPlace) return { x: true, y: true };
  return {
    x: box.x < monitor.x || right(box) > right(monitor),
    y: box.y < monitor.y || bottom(box) > bottom(monitor),
  };
}

function otherOutline(toolkit: Toolkit, boxes: Rect<"toolkit">[]): Rect<"toolkit">[] {
  const by = toolkit.otherPopupOutline;
  const box = by && boxes[by.index];
  return box ? [fromEdges(box.x - by.x, box.y - by.y, right(box) + by.x, bottom(box) + by.y)] : [];
}

/** The boxes that may be what is drawn of a popup, without its shadow and arrow. */
async function drawnBoxes(nodes: Node[], { coordinates }: Space, toolkit: Toolkit): Promise<Rect<"toolkit">[]> {
  const own = (await Promise.all(nodes.map((node) => toolkit.outerExtents(node, coordinates)))).filter(
    (box) => box !== null,
  );
  const [first] = nodes;
  if (!first || own.length === 0) return [];
  const inner = await innerBoxes(first, coordinates, true);
  const distinct = new Map([boundingBox(own), ...inner].map((box) => [JSON.stringify(box), box]));
  return toolkit.popupBoxes([...distinct.values()]);
}

/** Where the toolkit believes its popups to be. */
async function believedSpace({ frame, node, space, box }: Element): Promise<Space> {
  const onScreen = frame.toolkit.popupsUseScreenCoordinates ? await frame.toolkit.outerExtents(node, "screen") : null;
  if (!onScreen || !box) return space;
  return { ...space, coordinates: "screen", transform: align(onScreen, box, space.transform.scale) };
}

async function fit(nodes: Node[], surface: Surface, believed: Space, toolkit: Toolkit): Promise<Calibration | null> {
  const boxes = await drawnBoxes(nodes, believed, toolkit);
  const whole = overlay(boxes, [surface.buffer, surface.content], [believed.transform.scale]);
  return whole ?? (nodes[0] && boxes[0] ? toolkit.fitPopup(nodes[0], boxes[0], surface, believed) : null);
}
