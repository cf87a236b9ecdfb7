import { isDeepStrictEqual } from "node:util";
import { mapAsync } from "../../base/async.js";
import type { Reason } from "../../contract/reasons.js";
import { controlRoles, type Role, rowRoles } from "../../contract/roles.js";
import type { Surface } from "../../desktops/desktop.js";
import { innerBox } from "../../geometry/error-bounds.js";
import { area, centre, contains, grow, intersect } from "../../geometry/rect.js";
import type { Point, Rect } from "../../geometry/spaces.js";
import { Outdated } from "../../policy/outdated.js";
import { popupsIn, popupsOf } from "../binding/popups.js";
import { unprovedMargin } from "../placement/space.js";
import { exposure, openPart, pointsIn } from "../placement/visibility.js";
import type { Element, Frame } from "../tree/element.js";
import { blocks, fillsItsView, modalAmong, modalOver } from "../tree/modal.js";
import { nameOf } from "../tree/naming.js";
import { readWindow } from "../tree/read-window.js";
import { isRedrawn } from "../tree/redrawn.js";
import { actuate } from "./actuator.js";
import { type Aim, aimAtPoint } from "./aim.js";

const inTheWay = new Set<Reason>(["popup_open", "overlap", "hit_test_disagrees"]);
/** These concern a point, and a named control's action needs none. */
const ofThePoint = new Set<Reason>(["near_edge", "window_moving", "unseen_overlap", "unseen_popup", "layer_above"]);

const mayOverlap = "another control, or in front of it: the two overlap, and the app does not say which is on top";

const withOwnControls = new Set<Role>(["tab", "link", "menuitem"]);

const describeSurface = ({ kind, title, app }: Surface): string => `the ${kind} ${JSON.stringify(title || app)}`;

/** What a click on a named control would meet. It may be clicked raw only at a point whose hit test returns it. */
export async function aimAtElement(element: Element, region: Rect<"layout">): Promise<Aim> {
  const { frame } = element;
  if (frame.window.kind === "panel") return aimAtShell(element, region);
  const [own, blocker, exposed] = await Promise.all([actuate(element), dialogOver(element), exposure(element, region)]);
  const aim = { ...own, window: frame.window, element, point: null, reachable: false };
  if (blocker) return { ...aim, doubts: ["modal_dialog", ...own.doubts], cover: blocker };
  if (frame.cache.scene.placeless) return { ...aim, reachable: true, cover: null };

  const { popup, margin } = element.space;
  const ownsPopup = popup ? margin <= unprovedMargin && !element.space.surface.moving : await isOpenOpener(element);
  let cover = exposed.cover ? describeSurface(exposed.cover) : frame.cache.scene.grab;
  let shaded = false;
  // Near the edge of a box in doubt there may be nothing.
  const open = exposed.part && (await openPart(element, exposed.part));
  const surePart = open && element.box && intersect(open, innerBox(element.box, element.errorBounds));
  for (const point of open ? pointsIn(surePart ?? open) : []) {
    // Where the window's origin is a guess, the hit test makes the same guess and proves nothing.
    if (!popup && margin > unprovedMargin && !(element.box && contains(grow(element.box, -margin), point))) {
      cover ??= "whatever is drawn there, since its window's origin is only a guess";
      continue;
    }
    const there = await aimAtPoint(frame.cache, point);
    shaded ||= there.element !== null && isShade(there.element, element);
    const returned = there.element && (await countsAsClickOn(there.element, element));
    const blocked = there.doubts.find((doubt) => inTheWay.has(doubt) && !(doubt === "popup_open" && ownsPopup));
    if (returned && !blocked) {
      // A wrapper, such as a menu button around its toggle, leaves the action to the control inside it.
      const doubts = there.doubts.filter((doubt) => !ofThePoint.has(doubt));
      return { ...there, doubts, element: there.action ? there.element : element };
    }
    cover ??= blocked === "popup_open" ? "an open popup" : returned ? mayOverlap : await coverAt(there);
  }
  if ((exposed.part && isRedrawn(element)) || (await element.node.fresh().states()).has("defunct"))
    throw new Outdated("the control was drawn anew");
  // The app does not expect a control to fire behind its own menu, or behind the shade of a dialog that has no role.
  const behindMenu = !popup && (await popupsOf(frame)).length > 0;
  const doubts: Reason[] = [
    ...(behindMenu ? ["popup_open" as const] : shaded ? ["overlap" as const] : []),
    ...own.doubts,
  ];
  const unreached = { ...aim, doubts, cover: behindMenu ? "an open popup" : cover };
  if (!exposed.part && exposed.cover?.kind !== "popup") return unreached;
  return { ...unreached, pastTooltip: await pointPastTooltip(frame, exposed.part) };
}

/**
 * A click on the button that has opened a menu closes that again. A bar that marks its open title as selected
 * takes a click on any title. A popup that is no menu is the tooltip of what the pointer is on.
 */
async function isOpenOpener({ node, box, frame, parent }: Element): Promise<boolean> {
  const [states, { pointer }] = [await node.states(), frame.cache.scene];
  if (states.has("expanded") && states.has("hasPopup")) return true;
  const titles = (await parent?.role()) === "menubar" ? await parent?.children() : [];
  if ((await mapAsync(titles ?? [], (title) => title.node.states())).some((own) => own.has("selected"))) return true;
  return box !== null && pointer !== null && contains(box, pointer) && (await popupsIn(frame)).length === 0;
}

/** Whether `hit` is, or is in, something that lies over nearly all of the page or window that `element` is in. */
function isShade(hit: Element, element: Element): boolean {
  return hit.lineage.some((each) => !element.within(each.node) && fillsItsView(each));
}

/** The desktop lists a tooltip like any popup, but the app knows of no menu. A pointer on a tooltip keeps it open. */
async function pointPastTooltip(frame: Frame, part: Rect<"layout"> | null): Promise<Point<"layout"> | undefined> {
  const { cache, window } = frame;
  const listed = cache.scene.surfaces.some(({ kind, visible }) => kind === "popup" && visible);
  if (!listed || (await popupsIn(frame)).length > 0) return undefined;
  return [...(part ? pointsIn(part) : []), ...pointsIn(window.content)].find(
    (point) => cache.surfaceAt(point) === window,
  );
}

/** The shell's own controls are always clicked raw. */
async function aimAtShell(element: Element, region: Rect<"layout">): Promise<Aim> {
  const { part, cover } = await exposure(element, region);
  const point = part && centre(part);
  const found = { element, point, window: null, cover: cover && describeSurface(cover) };
  return { ...found, action: null, doubts: ["shell_surface"], reachable: point !== null };
}

/** The modal dialog that blocks an element, in words. */
export async function dialogOver(element: Element): Promise<string | null> {
  const window = element.frame.window.kind === "window" ? await modalOver(element.frame) : null;
  if (window) return describeSurface(window);
  const { nodes } = await readWindow(element.frame, "glance");
  // A popup that has left the focus with the control, as a list of suggestions does, is not modal.
  const modal =
    (await modalAmong(nodes)) ??
    ((await element.node.states()).has("focused") ? null : await element.frame.toolkit.possibleModalAmong(nodes));
  return modal && blocks(modal, element) ? `the dialog ${JSON.stringify(await modal.name())}` : null;
}

/** Whether a click that hits `hit` is a click on `element`. A row's Delete button is not the row, but a control with its name is. */
async function countsAsClickOn(hit: Element, element: Element): Promise<boolean> {
  const [role, hitRole] = await Promise.all([element.role(), hit.role()]);
  // A table that makes its cells on demand may make a second object for the same cell.
  if (hit.parent?.node.id === element.parent?.node.id && (await element.parent?.unlisted()))
    return isDeepStrictEqual(hit.extents, element.extents);
  // An app may have put two of the same button in one place.
  if (
    role === hitRole &&
    hit.parent?.node.id === element.parent?.node.id &&
    isDeepStrictEqual(hit.extents, element.extents)
  )
    return (await nameOf(hit)) === (await nameOf(element));
  if (hit.within(element.node)) {
    if (hit.node.id === element.node.id || !controlRoles.has(hitRole)) return true;
    // A view of text that fills a cell is its face, as a preview is.
    if (
      rowRoles.has(role) &&
      hitRole === "textbox" &&
      hit.box &&
      element.box &&
      area(hit.box) > 0.7 * area(element.box)
    )
      return true;
    // A cell that says nothing but what its link says, as a calendar's day does, is that link.
    if (rowRoles.has(role)) return (await nameOf(hit)) !== "" && (await nameOf(hit)) === (await nameOf(element));
    // A wrapper's inner control is the wrapper, but a tab's Close button is not the tab.
    return controlRoles.has(role) && !(withOwnControls.has(role) && hitRole === "button");
  }
  // A label in a button is hit as that button.
  return element.within(hit.node) && ["label", "img", "generic", "group"].includes(role);
}

async function coverAt({ element }: Aim): Promise<string> {
  if (!element) return "something without accessibility";
  return `${await element.role()} ${JSON.stringify(await element.name())}`;
}
