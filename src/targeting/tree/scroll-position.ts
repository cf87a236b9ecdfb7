import { atspiRole } from "../../accessibility/roles.js";
import type { ScrollPosition } from "../../contract/element-results.js";
import { bottom, boundingBox, right } from "../../geometry/rect.js";
import { isAnonymous } from "./naming.js";
import type { Element } from "./element.js";

/** Content that stands out of its view by less than this does not scroll. */
const minTravel = 4;
/** How far below a page's root its content is looked for: a body is often no taller than the view. */
const levels = 3;

const percent = (before: number, after: number): number => Math.round((100 * before) / (before + after));

/** How far a scroll bar, a page or a part of one has been scrolled; null if it has nowhere to go. */
export async function scrollOf(element: Element): Promise<ScrollPosition | null> {
  const { box, node, space } = element;
  const role = await element.role();
  if (!box) return null;
  if (role === "scrollbar") {
    const travel = await travelOf(element);
    return travel && { [travel.axis]: percent(travel.done, Math.max(0, travel.length - travel.done)) };
  }

  if (!space.document || !(role === "document" || isAnonymous(role))) return null;
  const content = boundingBox([box, ...(await boxesBelow(element, role === "document" ? levels : 1))]);
  const along = (axis: "x" | "y", before: number, after: number): ScrollPosition =>
    before + after >= minTravel ? { [axis]: percent(before, after) } : {};
  const position = {
    ...along("x", box.x - content.x, right(content) - right(box)),
    ...along("y", box.y - content.y, bottom(content) - bottom(box)),
  };
  if (Object.keys(position).length === 0) return null;
  // Content may simply overflow. Firefox lets the keyboard focus what scrolls, and Chromium gives it actions.
  const [states, actions] = await Promise.all([node.states(), node.actions()]);
  const scrolls = role === "document" || states.has("focusable") || actions.some((name) => /^scroll[A-Z]/.test(name));
  return scrolls ? position : null;
}

/** How far a scroll bar can go, and has gone, in its own units. Null for anything else, and if it has nowhere to go. */
export async function travelOf(bar: Element): Promise<{ axis: "x" | "y"; length: number; done: number } | null> {
  const { box, node, frame, parent } = bar;
  const range = box && (await bar.role()) === "scrollbar" && (await node.range());
  if (!range) return null;
  const across = box.width > box.height;
  // GTK 4.18's maximum is the end of the content. In 4.24, as elsewhere, it is the last place at which the view can start.
  const { toolkit, minor } = await frame.app.identity();
  const view = toolkit === "gtk4" && minor < 24 ? parent?.extents : null;
  const length = range.max - ((across ? view?.width : view?.height) ?? 0) - range.min;
  return length > 0 ? { axis: across ? "x" : "y", length, done: range.value - range.min } : null;
}

/** GTK 3 gives no place for what is scrolled out of view. This is the pane that may have done that. */
export async function mayBeScrolledAway({ frame, box, lineage }: Element): Promise<Element | null> {
  if (frame.toolkit !== "gtk3" || box) return null;
  for (const ancestor of lineage.slice(1)) {
    const [role, number] = await Promise.all([ancestor.role(), ancestor.node.role()]);
    if (number === atspiRole.scrollPane && ancestor.box) return ancestor;
    if (
      ["menu", "menuitem", "button"].includes(role) ||
      (role === "tab" && !(await ancestor.node.states()).has("selected"))
    )
      break;
  }
  return null;
}

async function boxesBelow(element: Element, depth: number): Promise<NonNullable<Element["box"]>[]> {
  const children = await element.children();
  const only = children.length === 1 && depth > 1 ? children[0] : null;
  const descends = only && !(await only.node.states()).has("focusable");
  return [...children.flatMap(({ box }) => box ?? []), ...(descends ? await boxesBelow(only, depth - 1) : [])];
}
