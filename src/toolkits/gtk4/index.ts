import { focusedNodes } from "../../accessibility/focus-hints.js";
import { publicRole } from "../../accessibility/roles.js";
import { textExtents } from "../../accessibility/text.js";
import { type Reason, reasonsThatHold } from "../../contract/reasons.js";
import { controlRoles, listRoles, rowRoles } from "../../contract/roles.js";
import { boundingBox } from "../../geometry/rect.js";
import type { Point } from "../../geometry/spaces.js";
import { surelyInside } from "../../targeting/placement/edges.js";
import type { Element, Toolkit } from "../../targeting/tree/element.js";
import { withinFrame } from "../../targeting/tree/event-timing.js";
import { generic } from "../generic/index.js";
import { fieldHasFocus } from "../generic/semantics.js";
import { bulkReads } from "../gtk/bulk-read.js";
import { scrollBarHoverMs } from "../gtk/scroll-bars.js";
import { reactionMs } from "../gtk/switches.js";
import { placeGtk4 } from "./place.js";
import { gtk4Popups } from "./popups.js";
import { scrollsOnFocus } from "./scrolls-on-focus.js";
import { gtk4Semantics } from "./semantics.js";
import { isUnsettled, settlePaddings } from "./settle.js";
import { isTooltip, wasTooltip } from "./tooltip.js";

/** Two frames. */
const highlightMs = 35;

/** Measured on GTK 4.18 and libadwaita 1.7. */
export const gtk4: Toolkit = {
  ...generic,
  // An index counts hidden children too, so one of those can seem to have a shown one's place.
  ...bulkReads({ withChildren: false }),
  ...gtk4Semantics,
  ...gtk4Popups,
  name: "gtk4",
  claimsApp: ({ toolkit, major }) => toolkit === "gtk" && major === 4,
  isTooltip,
  wasTooltip,

  placeChildren: placeGtk4,
  needsMeasuring: isUnsettled,
  measure: settlePaddings,
  // The box of a range is that of its first character.
  async textBox({ node }, start, end) {
    const ends = await Promise.all([start, end - 1].map((at) => textExtents(node, at, at + 1, "window")));
    return ends.every((box) => box !== null) ? boundingBox(ends) : null;
  },

  laterOnTop: "all",
  roundCorners: true,
  isPhantom: async (element) => (await isHiddenPage(element)) || isTooltip(element),

  actions: [
    { role: "button", names: ["click", "activate"] },
    { role: "link", names: ["click"] },
    // A switch has this role before GTK 4.20. A check box has no action.
    { role: "checkbox", names: ["toggle"] },
    { role: "switch", names: ["toggle"] },
    { role: "menuitem", names: ["click"] },
    { role: "menuitemcheckbox", names: ["click"] },
  ],
  actionDoubts,
  actionDelayMs: 250,
  eventTiming: withinFrame,
  reactionMs,
  announcesNewControls: false,
  keyPressesButtonMs: 350,
  hoverMs,
  // A pane follows the focus into a menu that opened from it, and takes the menu along.
  menuMayJump: scrollsOnFocus,
  dropDownIsPaged: true,
  treeKeys: ["KP_Add", "KP_Subtract"],
  insertionLength: (text) => Buffer.byteLength(text),
};

/** A row of a popup may get round corners only once it is highlighted, and a press on one then misses it. */
async function hoverMs(element: Element, point: Point<"layout">): Promise<number> {
  const usual = (await generic.hoverMs(element, point)) || (await scrollBarHoverMs(element, point));
  if (usual > 0 || !element.space.popup) return usual;
  const role = await element.role();
  return (controlRoles.has(role) || rowRoles.has(role)) && (await surelyInside(element, point)) ? 0 : highlightMs;
}

async function actionDoubts(control: Element, action: string): Promise<Reason[]> {
  const { node, lineage } = control;
  const [around, holders, inField, scrolls] = await Promise.all([
    Promise.all(lineage.slice(1).map((each) => each.role())),
    focusedNodes(node.peer).then((all) => Promise.all(all.map(async (each) => publicRole(await each.role())))),
    fieldHasFocus(control),
    scrollsOnFocus(control),
  ]);
  return reasonsThatHold({
    // An open expander's box includes its content, where a click does nothing.
    position_matters: action === "activate" && (await node.states()).has("expanded"),
    // A press also reaches the gestures of what is around a button, and a row has one.
    unmeasured_control: around.some((role) => rowRoles.has(role)),
    // A list that has the focus, and that the action rebuilds, hands the focus to a new row, which selects it.
    focus_matters: inField || scrolls || holders.some((role) => rowRoles.has(role) || listRoles.has(role)),
  });
}

/**
 * A page of a stack that was once shown keeps its box and goes on saying that it shows, but has lost its child. An empty
 * widget that does cover its siblings differs in having the Action interface, as every widget has.
 */
async function isHiddenPage(element: Element): Promise<boolean> {
  const { node } = element;
  return (await node.childCount()) === 0 && (await element.role()) === "group" && !(await node.has("Action"));
}
