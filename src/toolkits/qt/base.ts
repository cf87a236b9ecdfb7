import { publicRole } from "../../accessibility/roles.js";
import { filterAsync } from "../../base/async.js";
import { bottom } from "../../geometry/rect.js";
import type { Rect } from "../../geometry/spaces.js";
import { overlayAtAnyScale } from "../../targeting/placement/calibrate.js";
import { asOversized, byWholeFrame, centred, rectsOf } from "../../targeting/placement/fit-frame.js";
import type { Element, Toolkit } from "../../targeting/tree/element.js";
import { withinFrame } from "../../targeting/tree/event-timing.js";
import { generic } from "../generic/index.js";
import { insideDecoration } from "./decoration.js";
import { openQtPopups } from "./popups.js";
import { textBox } from "./text-box.js";

/** What Qt Widgets and Qt Quick share, since one bridge speaks for both. Measured on Qt 6.8. */
export const qtBase: Toolkit = {
  ...generic,
  openPopups: openQtPopups,

  // It is the path of object names, or else class names, from the app down.
  id: async ({ node }) => (await node.accessibleId()).split(".").at(-1) ?? "",
  // A row that is only scrolled out of view says that it is hidden. One that is filtered out has no box.
  isRowOutOfView: async ({ box, parent }) => box !== null && parent !== null && parent.managesRows(),
  namesDropDownByValue: true,
  chosenOption: ({ node }) => node.name(),
  // Dialogs lack the modal state, so each of them may be modal.
  isModalWindow: async (node) =>
    ["dialog", "alert"].includes(publicRole(await node.role())) || generic.isModalWindow(node),
  possibleModalAmong: quickPopupAmong,

  // WINDOW starts anew in each dock.
  coordinates: "screen",
  calibrate: async (frame) =>
    byWholeFrame(frame) ??
    insideDecoration(frame.extents, frame.window.content, frame.scales) ??
    overlayAtAnyScale([frame.extents], rectsOf(frame.window)) ??
    asOversized(frame) ??
    centred(frame),
  // Scroll areas have no role to know them by.
  parentsClip: true,
  solidParts: async (element) => (await markOfGroup(element)) ?? belowHeading(element),
  textBox,

  laterOnTop: "all",
  // A check box or radio button has the box of its mark and text, but the whole widget keeps clicks from what is beneath.
  widerThanTheirBoxes: (siblings) =>
    filterAsync(siblings, async (sibling) => {
      const [role, states] = await Promise.all([sibling.role(), sibling.node.states()]);
      return (role === "checkbox" || role === "radio") && states.has("showing");
    }),

  actionDelayMs: 100,
  eventTiming: withinFrame,
  // It asks the compositor for a move or resize in the name of the last event that it has read. If that is already the
  // release, nothing ends it, and the window follows the pointer.
  needsPressAlone: true,
  menuBarKeepsKeys: true,
  takesTextUnsaid: async (node) => publicRole(await node.role()) === "spinbutton" && node.has("EditableText"),
  textLength: (text) => text.length,
  insertionLength: (text) => text.length,
};

/**
 * The topmost popup of Qt Quick, which a window of widgets can hold too. None says whether it is modal. A drawer, which
 * spans its window, is often a mere sidebar.
 */
async function quickPopupAmong(elements: readonly Element[]): Promise<Element | null> {
  const window = elements[0]?.box;
  const popups = await filterAsync(elements, async (element) => {
    const { box, parent } = element;
    if (!parent || !box || !window || (await element.role()) !== "dialog") return false;
    return box.height < window.height - 2 && box.width < window.width - 2;
  });
  return popups.at(-1) ?? null;
}

/** The side of the square in which a group's mark lies, at its top left. */
const markRoom = 18;

/** A group that can be checked is a check box with the box of the whole group, but only its title takes a click. */
async function markOfGroup(element: Element): Promise<Rect<"toolkit">[] | null> {
  const { extents, node } = element;
  if (!extents || (await element.role()) !== "checkbox" || (await node.childCount()) === 0) return null;
  return extents.height > 2 * markRoom ? [{ ...extents, width: markRoom, height: markRoom }] : null;
}

/** In KDE's list of places, the first row of each group has the group's heading in its box. */
async function belowHeading(row: Element): Promise<Rect<"toolkit">[] | null> {
  const { extents, parent } = row;
  if (!extents || !parent || (await row.role()) !== "listitem") return null;
  if (!/(KFilePlacesView|PlacesPanel)$/.test(await parent.node.accessibleId())) return null;
  const heights = (await parent.children()).map((each) => each.extents?.height ?? 0).filter((each) => each > 0);
  const height = Math.min(...heights, extents.height);
  return [{ ...extents, y: bottom(extents) - height, height }];
}
