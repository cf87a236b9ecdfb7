import type { Toolkit } from "../../targeting/tree/element.js";
import { qtBase } from "../qt/base.js";

/** Its controls have the roles and actions of Qt Widgets', but a `Press` does nothing, or something else. None is allowed. */
export const qtQuick: Toolkit = {
  ...qtBase,
  name: "qt-quick",
  announcesTexts: false,
  claimsSubtree: async (node, outer) => outer === "qt-widgets" && /QQuick|_QML(TYPE)?_/.test(await node.accessibleId()),
};
