import type { Coordinates } from "../../accessibility/extents.js";
import type { Node } from "../../accessibility/node.js";
import { area, boundingBox, encloses } from "../../geometry/rect.js";
import type { Rect } from "../../geometry/spaces.js";

/** The view of the window proper can lie three levels below its frame. */
const maxLevels = 4;

/**
 * The boxes that may be a surface without its shadow: the large ones near the top, and those around a node's children.
 * With `wholeOnly`, one that has siblings beside it is left out: a row of a menu looks like any button.
 */
export async function innerBoxes(top: Node, coordinates: Coordinates, wholeOnly = false): Promise<Rect<"toolkit">[]> {
  const whole = await top.extents(coordinates);
  const minArea = whole ? area(whole) / 8 : Infinity;

  async function below(node: Node, levels: number): Promise<Rect<"toolkit">[]> {
    if (levels === 0 || (await node.states()).has("managesDescendants")) return [];
    const read = (await node.children()).map(async (child) => ({ child, box: await child.extents(coordinates) }));
    const solid = (await Promise.all(read)).flatMap(({ child, box }) => (box && area(box) > 0 ? { child, box } : []));
    if (solid.length === 0) return [];
    const around = boundingBox(solid.map(({ box }) => box));
    const large = solid.filter(({ box }) => area(box) >= minArea && (!wholeOnly || encloses(box, around)));
    const deeper = await Promise.all(large.map(({ child }) => below(child, levels - 1)));
    return [around, ...large.map(({ box }) => box), ...deeper.flat()];
  }
  return below(top, maxLevels);
}
