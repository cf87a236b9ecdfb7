import { selectChild } from "../../accessibility/commands.js";
import { atspiRole } from "../../accessibility/roles.js";
import type { Toolkit } from "../../targeting/tree/element.js";
import { withinFrame } from "../../targeting/tree/event-timing.js";
import { placeInSameSpace } from "../generic/geometry.js";
import { generic } from "../generic/index.js";
import { roleWithMenuTitles } from "../generic/semantics.js";
import { bulkReads } from "../gtk/bulk-read.js";
import { scrollBarHoverMs } from "../gtk/scroll-bars.js";
import { reactionMs } from "../gtk/switches.js";
import { edgeTolerance, fitByBuffer, isInTree, titleOfExpander, withoutExpanderShift } from "./geometry.js";
import { placeByOpener } from "./menu-place.js";
import { openGtk3Popups } from "./popups.js";
import { isCheckCell, isGimpUnits, isPageWithoutTab, menuHoverMs, opensMenu, scrolledAwayBy } from "./semantics.js";
import { asSocket } from "./sockets.js";

/** Measured on GTK 3.24. */
export const gtk3: Toolkit = {
  ...generic,
  ...bulkReads({ withChildren: true }),
  name: "gtk3",
  claimsApp: ({ toolkit, major }) => toolkit === "gtk" && major === 3,
  // A browser's file and print dialogs are GTK 3's own, as are some of LibreOffice's widgets. Frames are not asked:
  // Chromium takes that question for a screen reader's, and turns accessibility on in every page.
  claimsSubtree: async (node, outer) =>
    ["chromium", "firefox", "libreoffice"].includes(outer) &&
    (await node.role()) !== atspiRole.frame &&
    (await node.attributes()).toolkit === "gtk",

  // A handler that runs a dialog blocks the connection that its call came by. If that is the bus, the app stops
  // answering, and its next key press freezes it for good.
  connect(peer) {
    void peer.connectDirectly();
    peer.separateCommands();
  },
  openPopups: openGtk3Popups,

  role: async (element) =>
    (await isPageWithoutTab(element)) ? "group" : roleWithMenuTitles(element, ["menubar", "menu"]),
  // The items of a closed menu say that they are visible.
  visibleMeansShown: false,
  scrolledAwayBy,
  isCheckCell,
  opensMenu,

  async placeChildren(parent, nodes) {
    const children = await placeInSameSpace(parent, nodes, edgeTolerance);
    return Promise.all(children.map((await isInTree(parent)) ? withoutExpanderShift : asSocket));
  },
  solidParts: titleOfExpander,
  tellsPopupPlace: false,
  // A popover is drawn inside its window.
  popupStaysPut: async (popup, window) => window.protocol === "x11" || !(await popup.inPopupLayer()),
  placeByOpener,
  fitPopup: fitByBuffer,
  laterOnTop: "controls",
  // A tab has the box of its label, and its page for a child.
  reachesBeyondBox: async ({ node }) => (await node.role()) === atspiRole.pageTab,

  actions: [
    { role: "button", names: ["click", "toggle"], unless: "may_deadlock" },
    { role: "checkbox", names: ["click"], unless: "may_deadlock" },
    { role: "radio", names: ["click"], unless: "may_deadlock" },
  ],
  actionRisk: "may_deadlock",
  hangsOnOpening: isGimpUnits,
  actionDelayMs: 0,
  eventTiming: withinFrame,
  // A file dialog looks at the file, on another thread or in another process, before it answers.
  reactionMs: async (element) => ((await element.node.states()).has("isDefault") ? 600 : reactionMs(element)),
  keyPressesButtonMs: 850,
  // Within 500 ms, a release is taken for that of the click that opened the menu.
  menuDeafMs: 520,
  hoverMs: async (element, point) => (await menuHoverMs(element)) || scrollBarHoverMs(element, point),
  tooltipsTakeClicks: true,
  async optionCommand(option) {
    const index = (await option.parent?.children())?.indexOf(option);
    return index === undefined ? null : { via: "SelectChild", run: (send, node) => selectChild(send, node, index) };
  },
  insertionLength: (text) => Buffer.byteLength(text),
};
