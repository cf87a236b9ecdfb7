import { publicRole } from "../../accessibility/roles.js";
import { filterAsync } from "../../base/async.js";
import type { Toolkit } from "../../targeting/tree/element.js";
import { batched } from "../../targeting/tree/event-timing.js";
import { browserBase } from "../browser/base.js";
import { placeInSameSpace } from "../generic/geometry.js";
import { noteWalk, rootForWalk } from "./bulk-read.js";
import { calibrate, viewTolerance } from "./geometry.js";
import { rootForHitTest } from "./path-to-page.js";
import { isPhantom } from "./popups.js";

export { chromiumPage } from "./page.js";

/** The interface of Chromium, and of Electron apps. Measured on Chromium 156. */
export const chromium: Toolkit = {
  ...browserBase,
  name: "chromium",
  claimsApp: ({ toolkit }) => toolkit === "chromium",

  enableHint: "Restart Chromium and Electron apps with --force-renderer-accessibility.",
  // Its own socket halves the time of a hit test.
  connect: (peer) => void peer.connectDirectly(),
  openPopups: async (_app, { others }) =>
    (await filterAsync(others, async (node) => !(await isPhantom(node)))).map((node) => [node]),
  rootForWalk,
  noteWalk,
  rootForHitTest,

  role: async ({ node }) => publicRole(await node.role()),
  // Once the pointer has been on a tab, its name ends with how much memory its page takes just then.
  ownName: async ({ node }) => (await node.name()).replace(/ - (High m|M)emory usage - [\d.,]+ [KMG]B$/, ""),
  calibrate,
  placeChildren: (parent, nodes) => placeInSameSpace(parent, nodes, (_parent, node) => viewTolerance(node)),
  // No node of a menu includes the rows of its round corners.
  otherPopupOutline: { index: 1, x: 0, y: 12 },
  // It is full of empty views that lie over its buttons.
  emptyViewsPassClicks: true,

  actions: [{ role: "button", names: ["press"] }],
  // A page sends its changes to the browser at most every 150 ms.
  eventTiming: { ...batched, heldMs: 180 },
};
