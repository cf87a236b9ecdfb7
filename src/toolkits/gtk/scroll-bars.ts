import { atspiRole } from "../../accessibility/roles.js";
import { filterAsync } from "../../base/async.js";
import { bottom, right } from "../../geometry/rect.js";
import type { Point } from "../../geometry/spaces.js";
import type { Element } from "../../targeting/tree/element.js";

/** How far into its pane a scroll bar reaches once it has widened. */
const barWidth = 28;
/** It does so after 30 ms under the pointer, and is then laid out anew. */
const wideningMs = 100;

/** A scroll bar lies over its pane's content, and lets a press through until the pointer has come near it. */
export async function scrollBarHoverMs({ lineage }: Element, point: Point<"layout">): Promise<number> {
  const atEdge = lineage.filter(({ box }) => box && Math.min(right(box) - point.x, bottom(box) - point.y) <= barWidth);
  const panes = await filterAsync(atEdge, async ({ node }) => (await node.role()) === atspiRole.scrollPane);
  return panes.length > 0 ? wideningMs : 0;
}
