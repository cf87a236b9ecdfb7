import { filterAsync } from "../../base/async.js";
import { type Calibration, overlay } from "../../targeting/placement/calibrate.js";
import { byWholeFrame, type FrameGeometry } from "../../targeting/placement/fit-frame.js";
import type { Toolkit } from "../../targeting/tree/element.js";
import { browserBase } from "../browser/base.js";
import { placeInSameSpace } from "../generic/geometry.js";
import { isFirefoxPopup } from "./popups.js";

export { firefoxPage } from "./page.js";

/** The interface of Firefox. Measured on Firefox 153. */
export const firefox: Toolkit = {
  ...browserBase,
  name: "firefox",
  claimsApp: ({ toolkit }) => toolkit === "gecko",

  enableHint: "Restart Firefox with GNOME_ACCESSIBILITY=1 in its environment.",
  async openPopups(_app, { frames }) {
    const besidePages = (await Promise.all(frames.map((frame) => frame.children()))).flat();
    return (await filterAsync(besidePages, isFirefoxPopup)).map((node) => [node]);
  },

  calibrate: async (frame) => byWholeFrame(frame) ?? insideOwnBorder(frame) ?? browserBase.calibrate(frame),
  // The hidden menu bar has no box, but its buttons have one and say that they show.
  placeChildren: async (parent, nodes) =>
    !parent.extents && (await parent.role()) === "toolbar" ? [] : placeInSameSpace(parent, nodes),
  popupsUseScreenCoordinates: false,
  // A panel's box includes its shadow.
  otherPopupOutline: { index: 0, x: -4, y: -4 },

  actions: [{ role: "button", names: ["press", "click"] }],
};

/** On X11 without a compositor, the frame lies inside an even border. */
function insideOwnBorder({ extents, window, scales }: FrameGeometry): Calibration | null {
  const bordered = { x: 0, y: 0, width: extents.width + 2 * extents.x, height: extents.height + 2 * extents.y };
  return overlay([bordered], [window.buffer], scales);
}
