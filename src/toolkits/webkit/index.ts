import { doAction } from "../../accessibility/commands.js";
import { atspiRole } from "../../accessibility/roles.js";
import { invert, mapPoint } from "../../geometry/spaces.js";
import type { Toolkit } from "../../targeting/tree/element.js";
import { batched } from "../../targeting/tree/event-timing.js";
import { pageBase } from "../browser/base.js";
import { ownWords } from "../browser/own-words.js";
import { placeInPage, placeWebView } from "./geometry.js";

/**
 * A WebKitGTK page, in a GTK 3 or GTK 4 window. Its tree comes from another process: a plug, a scroll pane, and then the
 * document. No action was measured, so every click goes raw. Measured on WebKitGTK 2.54.
 */
export const webKit: Toolkit = {
  ...pageBase,
  name: "webkit",
  claimsSubtree: async (node, outer) =>
    outer === "generic" && (await node.role()) === atspiRole.filler && node.path.startsWith("/org/a11y/webkit/"),

  // It has no role for the summary of a `details` element.
  role: async (element) =>
    (await element.node.role()) === atspiRole.unknown && (await element.node.attributes()).tag === "summary"
      ? "button"
      : pageBase.role(element),
  keepsTextInContainers: true,
  looseText: ownWords,
  // It has no word for how an element is displayed.
  isBlock: async (element) => !["link", "label", "img", "checkbox", "radio"].includes(await element.role()),

  placeSubtree: placeWebView,
  placeChildren: placeInPage,
  askPage: ({ node, space }, point) => node.descendantAt(mapPoint(invert(space.transform), point), "window"),
  emptyViewsPassClicks: true,

  // It says nothing of a dialog's shade, which often fades in first.
  eventTiming: { ...batched, firstMs: 250 },
  // GTK 4 shows nothing of the open list to accessibility.
  optionCommand: async ({ node }) => ({
    via: "select",
    run: async (send) => (await doAction(send, node, 0)) === "accepted",
  }),
};
