import type { Toolkit } from "../../targeting/tree/element.js";
import { qtBase } from "../qt/base.js";

/** Qt 5 gives no class names, so Widgets and Quick cannot be told apart, and every click goes raw. Measured on Qt 5.15. */
export const qt5: Toolkit = {
  ...qtBase,
  name: "qt5",
  claimsApp: ({ toolkit, major }) => toolkit === "qt" && major < 6,

  // It calls any box with a border a frame.
  async role(element) {
    const role = await qtBase.role(element);
    return role === "window" && element.parent && element.space.popup !== element.node ? "group" : role;
  },
};
