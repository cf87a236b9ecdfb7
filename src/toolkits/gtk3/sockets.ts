import type { Node } from "../../accessibility/node.js";
import { atspiRole } from "../../accessibility/roles.js";
import { sameSize } from "../../geometry/rect.js";
import { toolkitAt } from "../../targeting/binding/choose-toolkit.js";
import type { Element } from "../../targeting/tree/element.js";

/**
 * A socket is where another toolkit's tree is plugged in, as a WebKit page is. It has no states, and repeats the box of
 * something around it. Here it shows when its tab does, and has no box.
 */
export async function asSocket(child: Element): Promise<Element> {
  const { node, parent, extents, space, frame, lineage } = child;
  const repeats =
    extents && lineage.some((each) => each !== child && each.extents && sameSize(each.extents, extents, 0));
  if (!parent || (extents && !repeats) || !(await isSocket(node))) return child;
  const isInHiddenTab = (await parent.role()) === "tab" && !(await parent.node.states()).has("selected");
  if (isInHiddenTab) return child;
  const [plug] = await node.children();
  node.lostChild ||= !plug;
  const toolkit =
    plug?.peer === node.peer ? await toolkitAt(plug.assumeShowing(), child.toolkit, frame.app) : child.toolkit;
  return parent.child(node.assumeShowing(), space, null, { toolkit });
}

/** GTK's own widgets have an attribute that names it. */
async function isSocket(node: Node): Promise<boolean> {
  if ((await node.states()).enabled || (await node.role()) !== atspiRole.filler) return false;
  return (await node.attributes()).toolkit === undefined;
}
