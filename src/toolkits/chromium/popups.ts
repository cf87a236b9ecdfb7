import { focusedNodes } from "../../accessibility/focus-hints.js";
import { Node } from "../../accessibility/node.js";
import { publicRole } from "../../accessibility/roles.js";

/**
 * The address bar's list is always said to be showing. Closed, it has no room below the bar, or has lost its rows,
 * or the focus has gone on from the bar. Hover hints take no click.
 */
export async function isPhantom(frame: Node): Promise<boolean> {
  const [first] = await frame.children();
  if (!first) return true;
  const kind = (await first.attributes()).class ?? "";
  if (kind !== "RoundedOmniboxResultsFrame") return /StatusView|StatusBubble|HoverCard|Tooltip/.test(kind);
  if (((await frame.extents("window"))?.height ?? 0) < 100 || !(await holdsList(first, 8))) return true;
  const focused = await Promise.all((await focusedNodes(frame.peer)).map((node) => node.states()));
  return focused.length > 0 && !focused.some((states) => states.has("editable") || states.has("selectable"));
}

async function holdsList(node: Node, levels: number): Promise<boolean> {
  if (publicRole(await node.role()) === "listbox") return true;
  const children = levels > 0 ? await node.children() : [];
  return (await Promise.all(children.map((child) => holdsList(child, levels - 1)))).includes(true);
}
