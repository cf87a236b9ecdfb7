import { reasonsThatHold } from "../../contract/reasons.js";
import type { Toolkit } from "../../targeting/tree/element.js";
import { fieldHasFocus } from "../generic/semantics.js";
import { qtBase } from "../qt/base.js";

/** The classes on which the actions were measured. A subclass, such as a breadcrumb's button, may handle the mouse itself. */
const measuredClasses = /\.(QPushButton|QToolButton|QCheckBox|QTabBar|qt_tabwidget_tabbar)$/;

export const qtWidgets: Toolkit = {
  ...qtBase,
  name: "qt-widgets",
  claimsApp: ({ toolkit, major }) => toolkit === "qt" && major >= 6,

  // `Toggle`, which is all that a radio button has, skips the `clicked` signal. A menu item's `Press` leaves its menu open.
  actions: [
    { role: "button", names: ["Press"] },
    { role: "button", names: ["ShowMenu"] },
    { role: "checkbox", names: ["Press"] },
    { role: "tab", names: ["Press"] },
  ],
  async actionDoubts(control) {
    const role = await control.role();
    const widget = (role === "tab" && control.parent?.node) || control.node;
    const [id, inField] = await Promise.all([widget.accessibleId(), fieldHasFocus(control)]);
    return reasonsThatHold({
      unmeasured_control: !measuredClasses.test(id),
      focus_matters: inField,
      // Its popups and its focus are known only by events, which it may have sent before anyone listened.
      earlier_popup: control.node.peer.unobserved,
      // Any button may open a popup, which then comes as a window of its own and stays open.
      first_click: role === "button" && control.frame.window.protocol === "wayland" && !control.node.peer.wasClicked,
    });
  },
};
