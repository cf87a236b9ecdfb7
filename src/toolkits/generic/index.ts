import { publicRole } from "../../accessibility/roles.js";
import { textExtents } from "../../accessibility/text.js";
import { filterAsync } from "../../base/async.js";
import { reasonsThatHold } from "../../contract/reasons.js";
import { byInnerBoxes, byWholeFrame } from "../../targeting/placement/fit-frame.js";
import { right } from "../../geometry/rect.js";
import type { Toolkit } from "../../targeting/tree/element.js";
import { batched } from "../../targeting/tree/event-timing.js";
import { fallBack, placeInSameSpace, placeInWindow } from "./geometry.js";
import { fieldHasFocus, roleWithMenuTitles, selectedOption } from "./semantics.js";

const no = (): Promise<false> => Promise.resolve(false);
const none = (): Promise<null> => Promise.resolve(null);
const nothing = (): Promise<void> => Promise.resolve();

/** What every profile starts from: it takes AT-SPI at its word, and allows no action, so every click goes raw. */
export const generic: Toolkit = {
  name: "generic",
  claimsApp: () => false,
  claimsSubtree: no,

  hostsPages: false,
  enableHint: null,
  connect: () => {},
  async openPopups(_app, { others }) {
    const popups = await filterAsync(others, async (node) =>
      ["menu", "window"].includes(publicRole(await node.role())),
    );
    return popups.map((node) => [node]);
  },
  openPagePopups: async () => [],
  rootForWalk: async ({ node }) => node,
  noteWalk: nothing,
  rootForHitTest: async ({ node }) => node,

  role: (element) => roleWithMenuTitles(element, ["menubar"]),
  ownName: ({ node }) => node.name(),
  id: ({ node }) => node.accessibleId(),
  listChildren: (node) => node.children(),
  isEnabled: ({ node }) => node.states().then(({ enabled }) => enabled),
  isSelected: no,
  isOverlooked: no,
  dateKind: none,
  hidesText: no,
  visibleMeansShown: true,
  isRowOutOfView: no,
  scrolledAwayBy: none,
  isCheckCell: no,
  hasRowsOutOfView: no,
  scrollBarOverrun: async () => 0,
  isWrapped: no,
  namesDropDownByValue: false,
  chosenOption: selectedOption,
  opensMenu: no,
  isTooltip: async (element) => (await element.role()) === "tooltip",
  wasTooltip: () => false,
  isBlock: async () => true,
  keepsTextInContainers: false,
  looseText: async () => "",
  isModalWindow: async (node) => (await node.states()).has("modal"),
  isModalDialog: async ({ node }) => (await node.states()).has("modal"),
  possibleModalAmong: none,

  coordinates: "window",
  outerExtents: (node, coordinates) => node.extents(coordinates),
  calibrate: async (frame) => byWholeFrame(frame) ?? (await byInnerBoxes(frame)) ?? fallBack(frame),
  placeChildren: (parent, nodes) => placeInSameSpace(parent, nodes),
  placeSubtree: placeInWindow,
  needsMeasuring: () => false,
  measure: nothing,
  parentsClip: false,
  panelsClip: false,
  isDrawnOnPopup: async () => false,
  solidParts: none,
  textBox: ({ node }, start, end) => textExtents(node, start, end, "window"),

  popupsUseScreenCoordinates: true,
  tellsPopupPlace: true,
  // Nothing moves an X11 popup from where its toolkit put it.
  popupStaysPut: async (_popup, window) => window.protocol === "x11",
  placeByOpener: none,
  popupBoxes: (boxes) => boxes.slice(0, 4),
  otherPopupOutline: null,
  fitPopup: none,

  laterOnTop: "none",
  roundCorners: false,
  emptyViewsPassClicks: false,
  reachesBeyondBox: no,
  isPhantom: no,
  widerThanTheirBoxes: async () => [],
  askPage: none,
  pageMayHaveGuessed: no,

  actions: [],
  actionDoubts: async (control) => reasonsThatHold({ focus_matters: await fieldHasFocus(control) }),
  actionRisk: null,
  hangsOnOpening: no,
  // The longest that is known of any toolkit.
  actionDelayMs: 250,
  eventTiming: batched,
  reactionMs: async () => 0,
  announcesTexts: true,
  announcesNewControls: true,
  eventFlusher: () => null,
  keyPressesButtonMs: 0,
  needsPressAlone: false,
  menuDeafMs: 0,
  // A tab's Close button may fade in under the pointer, at the tab's far end. Until it has, a press goes to the tab.
  async hoverMs({ lineage, box }, point) {
    const [role, ...around] = await Promise.all(lineage.slice(0, 3).map((each) => each.role()));
    const isAtEnd = role === "tab" && box !== null && right(box) - point.x < Math.min(box.height, box.width / 3);
    return isAtEnd || (role === "button" && around.includes("tab")) ? 150 : 0;
  },
  tooltipsTakeClicks: false,
  menuBarKeepsKeys: false,
  menuMayJump: no,
  optionCommand: none,
  dropDownIsPaged: false,
  treeKeys: ["Right", "Left"],
  needsClickForFocus: no,
  takesTextUnsaid: no,
  currentText: none,
  textLength: (text) => [...text].length,
  insertionLength: null,
};
