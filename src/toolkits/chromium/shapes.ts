import { controlRoles } from "../../contract/roles.js";
import { contains } from "../../geometry/rect.js";
import { mapPoint, type Rect } from "../../geometry/spaces.js";
import type { Element } from "../../targeting/tree/element.js";
import { askPage } from "./page-hit-test.js";

/** SVG's elements that take clicks only where they are painted. */
const shapeTags = new Set(["g", "circle", "ellipse", "path", "polygon", "polyline", "line", "use"]);
/** Shares of a box's width and height: its middle first, and last its edges, for an outline. */
const spots = [0.5, 0.25, 0.75, 0.1, 0.9, 0.02, 0.98].map((across) => [across, 0.5] as const);
const moreSpots = [0.25, 0.75, 0.05, 0.95].map((down) => [0.5, down] as const);

/** For a control that is drawn in SVG, and whose middle is empty: a spot at which the page finds it. */
export async function paintedSpot(control: Element): Promise<Rect<"toolkit">[] | null> {
  const { extents, node, space, lineage } = control;
  const document = lineage.find((each) => each.node === space.document);
  if (!extents || !document?.box || !controlRoles.has(await control.role())) return null;
  if (!shapeTags.has((await node.attributes()).tag ?? "")) return null;
  for (const [index, [across, down]] of [...spots, ...moreSpots].entries()) {
    const spot = { x: extents.x + extents.width * across, y: extents.y + extents.height * down };
    const point = mapPoint(space.transform, spot);
    const hit = contains(document.box, point) ? await askPage(document, point, Promise.resolve(null)) : null;
    if (hit?.id === node.id || (await hit?.parent())?.id === node.id)
      return index === 0 ? null : [{ x: spot.x - 0.5, y: spot.y - 0.5, width: 1, height: 1 }];
  }
  return null;
}
