import { filterAsync, mapAsync } from "../../base/async.js";
import { controlRoles, rowRoles } from "../../contract/roles.js";
import { outerBox, worstError } from "../../geometry/error-bounds.js";
import { area, contains } from "../../geometry/rect.js";
import type { Point } from "../../geometry/spaces.js";
import { cellAt } from "../placement/cells-in-view.js";
import { childrenInView, isWide } from "../placement/children-in-view.js";
import type { Element } from "../tree/element.js";
import { isShowing } from "../tree/naming.js";

export interface Hit {
  /** The innermost node at the point. */
  readonly leaf: Element;
  /** The innermost control or row around the leaf, or the leaf itself if it is one. */
  readonly control: Element | null;
  /** Something else may lie over it. */
  readonly contested: boolean;
  /** A sibling that takes clicks in more than its box may lie over it. */
  readonly mayBeCovered: boolean;
}

export async function controlAround(leaf: Element): Promise<Element | null> {
  const lineage = leaf.lineage.filter(({ space }) => space.popup === leaf.space.popup);
  const roles = await Promise.all(lineage.map((element) => element.role()));
  const index = roles.findIndex((role) => controlRoles.has(role) || rowRoles.has(role) || role === "canvas");
  // A tab may be the parent of its page without being around it.
  return roles[index] === "tab" && !encloses(lineage[index], leaf) ? null : (lineage[index] ?? null);
}

function encloses(outer: Element | undefined, inner: Element): boolean {
  return Boolean(outer?.box && inner.box && contains(outerBox(outer.box, outer.errorBounds), inner.box));
}

/** What the boxes say is at a point. It descends only where the point can be, and tells `meet` of each page on its way. */
export async function hitTest(
  element: Element,
  point: Point<"layout">,
  meet: (document: Element) => void,
): Promise<Hit | null> {
  if (element.node === element.space.document) meet(element);
  const isTable = !(await isWide(element)) && (await element.unlisted());
  const children = await (isTable ? cellAt(element, point) : childrenInView(element));
  const possible = await Promise.all(children.map((child) => mayHold(child, point)));
  const candidates = children.filter((_, index) => possible[index]);
  const hits = await Promise.all(candidates.map((child) => hitTest(child, point, meet)));

  const found = await withoutPlaceholders(await notUnderDialogs(candidates, hits));
  const { laterOnTop } = element.toolkit;
  const best = topmost(found, laterOnTop === "all");
  if (!best) {
    const inside = element.box && contains(element.box, point);
    return inside
      ? { leaf: element, control: await controlAround(element), contested: false, mayBeCovered: false }
      : null;
  }
  const chosen = candidates[hits.indexOf(best)] as Element;
  const after = (siblings: Element[]): Element[] => siblings.slice(siblings.indexOf(chosen) + 1);
  const later = after(candidates);
  const wider = await element.toolkit.widerThanTheirBoxes(after(children));
  const rivals = laterOnTop === "controls" && best.control ? found.slice(found.indexOf(best)) : found;
  const contested =
    laterOnTop === "all"
      ? later.some(
          ({ box, errorBounds }) => box && worstError(errorBounds) > 0 && contains(outerBox(box, errorBounds), point),
        )
      : rivals.some((hit) => hit !== best && mayCover(hit, best, later));
  return { ...best, contested: best.contested || contested, mayBeCovered: best.mayBeCovered || wider.length > 0 };
}

async function mayHold(element: Element, point: Point<"layout">): Promise<boolean> {
  const { box, errorBounds, node, toolkit } = element;
  const near = !box || contains(outerBox(box, errorBounds), point);
  if (!near && !(await toolkit.reachesBeyondBox(element))) return false;
  // What is not entered for its states is rare in a page, so asking now for what comes next spares round trips.
  const entering = element.space.document && Promise.all([node.childCount(), node.role()]);
  const [shows, isPhantom] = await Promise.all([isShowing(element), toolkit.isPhantom(element), entering]);
  return shows && !isPhantom;
}

/** A page's dialog lies over the controls that come before it, even the smaller ones. */
async function notUnderDialogs(siblings: Element[], hits: (Hit | null)[]): Promise<Hit[]> {
  const roles = await mapAsync(siblings, async (each) => each.space.document && each.role());
  const dialog = roles.findLastIndex((role, index) => role === "dialog" && hits[index]?.control);
  return hits.slice(Math.max(dialog, 0)).filter((hit) => hit !== null);
}

/** In a row, what lies wholly on a field and is no control itself would pass for the row. It is the field's placeholder. */
async function withoutPlaceholders(hits: Hit[]): Promise<Hit[]> {
  const controls = hits.length > 1 ? hits.flatMap(({ control }) => control ?? []) : [];
  const fields = await filterAsync(controls, async (control) => (await control.role()) === "textbox");
  const liesOn = ({ leaf, control }: Hit, field: Element): boolean =>
    control !== null && control !== field && field.within(control.node) && encloses(field, leaf);
  return hits.filter((hit) => !fields.some((field) => liesOn(hit, field)));
}

function topmost(hits: Hit[], laterOnTop: boolean): Hit | undefined {
  if (laterOnTop) return hits.at(-1);
  const size = ({ control }: Hit): number => (control?.box ? area(control.box) : Number.MAX_VALUE);
  return hits.toReversed().toSorted((a, b) => size(a) - size(b))[0];
}

function mayCover(rival: Hit, best: Hit, later: Element[]): boolean {
  if (rival.control && rival.control !== best.control) return true;
  return !rival.leaf.toolkit.emptyViewsPassClicks && later.some(({ node }) => rival.leaf.within(node));
}
