import type { Node } from "../../accessibility/node.js";
import { sameRect } from "../../geometry/rect.js";
import { mapPoint, type Rect } from "../../geometry/spaces.js";
import { settledDrift, type Space } from "../../targeting/placement/space.js";
import type { Element } from "../../targeting/tree/element.js";
import { driftInside } from "./drift.js";
import { paddingsOf } from "./paddings.js";
import { doubtingTooltip } from "./tooltip.js";

/** GTK 4's window-relative extents are a faulty sum of parent-relative ones, so the sum is done again here. */
export async function placeGtk4(parent: Element, nodes: Node[]): Promise<Element[]> {
  const boxes = await Promise.all(nodes.map((node) => node.extents("parent")));
  const space = spaceInside(
    parent,
    boxes.filter((box) => box !== null),
  );
  const children = nodes.map((node, index) => parent.child(node, space, boxes[index] ?? null));
  return parent.parent ? children : Promise.all(children.map(doubtingTooltip));
}

function spaceInside(parent: Element, children: Rect<"toolkit">[]): Space {
  const { space, extents } = parent;
  // A window measures itself from the same origin as its children. A stack's page repeats its child's extents.
  const repeats = extents && children.length === 1 && children.every((child) => sameRect(child, extents));
  if (!extents || repeats) return space;

  const isWindow = parent.parent === null;
  const derived =
    isWindow || space.popup?.id === parent.node.id
      ? space.drift
      : driftInside(space.drift, parent.node.id, extents, children);
  const seen = derived !== space.drift && paddingsOf(parent).get(derived.key);
  const drift = seen ? settledDrift(derived.key, seen) : derived;
  const origin = mapPoint(space.transform, {
    x: (isWindow ? 0 : extents.x) + drift.x.guess - space.drift.x.guess,
    y: (isWindow ? 0 : extents.y) + drift.y.guess - space.drift.y.guess,
  });
  return { ...space, drift, coordinates: "parent", transform: { origin, scale: space.transform.scale } };
}
