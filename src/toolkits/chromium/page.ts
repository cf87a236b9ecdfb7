import { doAction } from "../../accessibility/commands.js";
import { childrenInSteps } from "../../accessibility/many-children.js";
import { publicRole } from "../../accessibility/roles.js";
import { textExtents } from "../../accessibility/text.js";
import { type Reason, reasonsThatHold } from "../../contract/reasons.js";
import type { Role } from "../../contract/roles.js";
import { encloses, grow } from "../../geometry/rect.js";
import { mapRect, type Rect } from "../../geometry/spaces.js";
import { align, overlay, overlayAtAnyScale } from "../../targeting/placement/calibrate.js";
import type { Space } from "../../targeting/placement/space.js";
import type { Element, Toolkit } from "../../targeting/tree/element.js";
import { isInLongPage } from "../../targeting/tree/page-search.js";
import { isRedrawn } from "../../targeting/tree/redrawn.js";
import { isNativeControl, pageBase, pagesOf } from "../browser/base.js";
import { placeInSameSpace } from "../generic/geometry.js";
import { optionTolerance } from "./geometry.js";
import { askPage, eventFlusher, mayBeGuess } from "./page-hit-test.js";
import { hasExpanded } from "./page-inventory.js";
import { paintedSpot } from "./shapes.js";

/** Their items go by where the pointer is. */
const hoverRoles = new Set<Role>(["menu", "menubar", "listbox", "tablist"]);

export const chromiumPage: Toolkit = {
  ...pageBase,
  name: "chromium-web",
  claimsSubtree: pagesOf("chromium"),

  // A run of text takes the display of what it is in.
  isBlock: async (element) => (await element.role()) !== "label" && pageBase.isBlock(element),

  listChildren: childrenInSteps,

  async placeSubtree(parent, node) {
    const extents = await node.extents(parent.space.coordinates);
    return { node, extents, space: chromiumSpace(parent, { ...parent.space, document: node }, extents) };
  },
  placeChildren: (parent, nodes) => placeInSameSpace(parent, nodes, optionTolerance),

  // The options of an open drop-down.
  isDrawnOnPopup: async ({ parent }) => parent !== null && (await optionTolerance(parent)) > 0,
  solidParts: async (element) => (await pageBase.solidParts(element)) ?? paintedSpot(element),
  // In window coordinates, its text counts from the page's corner and its elements from the window's.
  async textBox({ node }, start, end) {
    const [box, onScreen, inWindow] = await Promise.all([
      textExtents(node, start, end, "screen"),
      node.extents("screen"),
      node.extents("window"),
    ]);
    return (
      box && onScreen && inWindow && { ...box, x: box.x + inWindow.x - onScreen.x, y: box.y + inWindow.y - onScreen.y }
    );
  },

  emptyViewsPassClicks: true,
  askPage,
  pageMayHaveGuessed: mayBeGuess,

  actions: [
    { role: "button", names: ["press", "check", "uncheck", "open"] },
    { role: "link", names: ["jump"] },
    { role: "checkbox", names: ["check", "uncheck"] },
    { role: "radio", names: ["check", "uncheck"] },
    { role: "tab", names: ["click", "select"], unless: "needs_hover" },
    { role: "menuitem", names: ["click", "select"], unless: "needs_hover" },
  ],
  actionDoubts,
  eventFlusher,
  // The text of a number field may stay a key behind for good.
  async currentText(node) {
    const attributes = publicRole(await node.role()) === "spinbutton" ? await node.attributes() : {};
    return attributes["text-input-type"] === "number" ? (attributes.valuetext ?? null) : null;
  },
  async optionCommand({ node }) {
    const index = (await node.actions()).indexOf("select");
    return index < 0
      ? null
      : { via: "select", run: async (send) => (await doAction(send, node, index)) === "accepted" };
  },
};

async function actionDoubts(control: Element): Promise<Reason[]> {
  const { node, lineage, space } = control;
  const [around, isNative] = await Promise.all([
    Promise.all(lineage.slice(1).map((each) => each.role())),
    isNativeControl(control),
  ]);
  // A popover is known only by its event, which may have come before anyone listened. Its opener is then expanded.
  // The search for that would stop the browser for seconds in a very long page.
  if (node.peer.unobserved && space.document && !(await isInLongPage(control)))
    node.peer.unobserved = await hasExpanded(space.document);
  return reasonsThatHold({
    needs_hover: !isNative || around.some((role) => hoverRoles.has(role)),
    redrawn: isRedrawn(control),
    earlier_popup: node.peer.unobserved,
  });
}

/**
 * Chromium counts web content in buffer pixels and its own interface in other units. The buffer's scale need not be the
 * monitor's, so the factor comes from the document's size and that of the view that holds it.
 */
function chromiumSpace(parent: Element, space: Space, extents: Rect<"toolkit"> | null): Space {
  const holder = parent.lineage.find(({ box }) => box)?.box;
  if (!holder || !extents || extents.width === 0 || extents.height === 0) return space;

  const fills = overlay([extents], [holder], [space.transform.scale]) ?? overlayAtAnyScale([extents], [holder]);
  if (fills) return { ...space, transform: fills.transform };

  // Docked developer tools take part of the holder, and leave the document one of its two sides.
  const scale = Math.min(holder.width / extents.width, holder.height / extents.height);
  const transform = { origin: space.transform.origin, scale };
  if (encloses(grow(holder, 2), mapRect(transform, extents))) return { ...space, transform };
  const unexplained = Math.max(holder.width - extents.width * scale, holder.height - extents.height * scale);
  return { ...space, transform: align(extents, holder, scale), margin: space.margin + unexplained };
}
