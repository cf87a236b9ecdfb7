import type { Node } from "../../accessibility/node.js";
import { atspiRole } from "../../accessibility/roles.js";
import { filterAsync } from "../../base/async.js";
import { controlRoles } from "../../contract/roles.js";
import type { Toolkit } from "../../targeting/tree/element.js";
import { unmeasured } from "../generic/unmeasured.js";

/**
 * Flutter plugs its tree into a GTK 3 window of its own process. This is written from its source, and was not measured, so
 * its boxes are estimated and its clicks go raw.
 */
export const flutter: Toolkit = {
  ...unmeasured,
  name: "flutter",
  async claimsSubtree(node, outer) {
    if (outer !== "gtk3" || (await node.role()) === atspiRole.frame || !(await node.has("Component"))) return false;
    const socket = (await node.attributes()).toolkit === undefined && (await node.parent());
    return (
      socket !== null && socket !== false && (await socket.role()) === atspiRole.filler && (await socket.isHidden())
    );
  },

  // Only a widget that can be disabled says that it is enabled.
  isEnabled: async (element) => !controlRoles.has(await element.role()) || unmeasured.isEnabled(element),
  // It takes "obscured", its word for a password field, to mean that the field is not showing.
  async placeChildren(parent, nodes) {
    for (const node of await filterAsync(nodes, isShownPassword)) node.assumeShowing();
    return unmeasured.placeChildren(parent, nodes);
  },
};

async function isShownPassword(node: Node): Promise<boolean> {
  return (await node.role()) === atspiRole.passwordText && (await node.states()).has("visible");
}
