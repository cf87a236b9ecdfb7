import type { Element } from "../../targeting/tree/element.js";

/** A switch takes its new state once its knob has slid across, after 100 ms. So does a row of settings that holds one. */
export async function reactionMs(element: Element): Promise<number> {
  const [role, action] = await Promise.all([element.role(), element.node.firstAction()]);
  return role === "checkbox" || role === "switch" || (role === "button" && action === "toggle") ? 300 : 0;
}
