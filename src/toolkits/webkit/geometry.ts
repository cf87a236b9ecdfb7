import type { Node } from "../../accessibility/node.js";
import { atspiRole, publicRole } from "../../accessibility/roles.js";
import { encloses, grow } from "../../geometry/rect.js";
import { mapPoint, mapRect, type Rect, type Size } from "../../geometry/spaces.js";
import { noDrift, unproved } from "../../targeting/placement/space.js";
import type { Element, Toolkit } from "../../targeting/tree/element.js";

/** The extents of a view move as its page scrolls. */
const atOrigin = (extents: Rect<"toolkit"> | null): Rect<"toolkit"> | null => extents && { ...extents, x: 0, y: 0 };

/** WINDOW counts from the web view, and SCREEN from the same place as in the window around it. */
export const placeWebView: Toolkit["placeSubtree"] = async (parent, node) => {
  const root = parent.lineage.at(-1) as Element;
  const [scrolled, onScreen, rootOnScreen] = await Promise.all([
    node.extents("window"),
    node.extents("screen"),
    root.node.extents("screen"),
  ]);
  const extents = atOrigin(scrolled);
  const space = { ...root.space, coordinates: "window", drift: noDrift } as const;
  if (!scrolled || !onScreen || !rootOnScreen || !root.extents || parent.space.popup)
    return { node, extents, space: unproved(parent.space) };
  // GTK 4 knows no screen: it gives a window's corner as 0,0, and counts all else from inside the window's border.
  const shift =
    root.toolkit.name === "gtk4"
      ? { x: 0, y: 0 }
      : { x: root.extents.x - rootOnScreen.x, y: root.extents.y - rootOnScreen.y };
  const inWindow = { ...onScreen, x: onScreen.x - scrolled.x + shift.x, y: onScreen.y - scrolled.y + shift.y };
  const { transform, surface } = space;
  const own = { ...space, transform: { ...transform, origin: mapPoint(transform, inWindow) } };
  return {
    node,
    extents,
    space: encloses(grow(surface.content, 2), mapRect(transform, inWindow)) ? own : unproved(own),
  };
};

export const placeInPage: Toolkit["placeChildren"] = (parent, nodes) =>
  Promise.all(
    nodes.map(async (node) => {
      const { space } = parent;
      const [role, extents] = await Promise.all([node.role(), node.extents("window")]);
      // A document has the box of its content, and not of its view. Scrolled far, it says that it no longer shows.
      if (role === atspiRole.documentWeb)
        return parent.child(node.assumeShowing(), { ...space, document: space.document ?? node }, parent.extents);
      if (["checkbox", "radio", "switch"].includes(publicRole(role)))
        return parent.child(node, space, await withLabel(node, extents));
      if (role !== atspiRole.scrollPane || (await node.attributes()).tag) return parent.child(node, space, extents);
      // An iframe's view counts its own place twice. It lies within the iframe's border and padding.
      const view = space.document && extents && parent.extents ? centredIn(parent.extents, extents) : atOrigin(extents);
      return parent.child(node.assumeShowing(), space, view);
    }),
  );

/** How far a check box's mark may reach beyond its label, in CSS pixels. */
const markRoom = 40;

/** The box of a check box takes in its label. Where a page has hidden the mark far away, only the label is left. */
async function withLabel(toggle: Node, both: Rect<"toolkit"> | null): Promise<Rect<"toolkit"> | null> {
  const [label] = await toggle.labels();
  const own = await label?.extents("window");
  return own && both && encloses(both, own) && !encloses(grow(own, markRoom), both) ? own : both;
}

function centredIn(outer: Rect<"toolkit">, { width, height }: Size): Rect<"toolkit"> {
  return { x: outer.x + (outer.width - width) / 2, y: outer.y + (outer.height - height) / 2, width, height };
}
