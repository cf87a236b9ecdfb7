import type { Node } from "../../accessibility/node.js";
import { atspiRole } from "../../accessibility/roles.js";
import { filterAsync } from "../../base/async.js";
import { type Calibration, overlay } from "../../targeting/placement/calibrate.js";
import { byWholeFrame, type FrameGeometry } from "../../targeting/placement/fit-frame.js";
import type { Element, Toolkit } from "../../targeting/tree/element.js";
import { browserBase } from "../browser/base.js";
import { placeInSameSpace } from "../generic/geometry.js";
import { isFirefoxPopup, placeByOpener } from "./popups.js";

export { firefoxPage } from "./page.js";

/** The interface of Firefox. Measured on Firefox 153. */
export const firefox: Toolkit = {
  ...browserBase,
  name: "firefox",
  claimsApp: ({ toolkit }) => toolkit === "gecko",

  isTooltip: async (element) => (await browserBase.isTooltip(element)) || isLinkAddress(element),
  enableHint: "Restart Firefox with GNOME_ACCESSIBILITY=1 in its environment.",
  async openPopups(_app, { frames }) {
    const besidePages = (await Promise.all(frames.map((frame) => frame.children()))).flat();
    return (await filterAsync(besidePages, isFirefoxPopup)).map((node) => [node]);
  },

  calibrate: async (frame) => byWholeFrame(frame) ?? insideOwnBorder(frame) ?? browserBase.calibrate(frame),
  placeChildren,
  popupsUseScreenCoordinates: false,
  placeByOpener,
  // A panel's box includes its shadow.
  otherPopupOutline: { index: 0, x: -4, y: -4 },

  actions: [{ role: "button", names: ["press", "click"] }],
};

async function placeChildren(parent: Element, nodes: Node[]): Promise<Element[]> {
  // The hidden menu bar has no box, but its buttons have one and say that they show.
  if (!parent.extents && (await parent.role()) === "toolbar") return [];
  const children = await placeInSameSpace(parent, nodes);
  return filterAsync(children, async ({ node }) => !(await isBackgroundTab(parent.node, node)));
}

/** Its page keeps its box and says that it is visible, as if it were only scrolled away. */
async function isBackgroundTab(parent: Node, node: Node): Promise<boolean> {
  if ((await node.role()) !== atspiRole.scrollPane) return false;
  const [around, own, children] = await Promise.all([parent.states(), node.states(), node.children()]);
  if (own.has("showing") || !around.has("showing")) return false;
  return (await Promise.all(children.map((child) => child.role()))).includes(atspiRole.internalFrame);
}

/** On X11 without a compositor, the frame lies inside an even border. */
function insideOwnBorder({ extents, window, scales }: FrameGeometry): Calibration | null {
  const bordered = { x: 0, y: 0, width: extents.width + 2 * extents.x, height: extents.height + 2 * extents.y };
  return overlay([bordered], [window.buffer], scales);
}

/** Thunderbird's status bar shows where the link under the pointer leads. */
async function isLinkAddress(element: Element): Promise<boolean> {
  const isInBar = (await element.role()) === "label" && (await element.parent?.role()) === "status";
  return isInBar && /^https?:\/\/\S+$/.test(await element.node.name());
}
