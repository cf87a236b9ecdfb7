import type { ElementInfo } from "../../contract/results/common.js";
import type { ScrollPosition, SnapshotNode, SnapshotResult } from "../../contract/results/elements.js";
import { type Line, printable, quoted, warningLine, words } from "./lines.js";

/** Nearly every control has these, or its role says as much. */
const unspoken = new Set(["focusable", "editable"]);

/** An element without its box: `checkbox "Wrap lines" @e9 [unchecked]`. */
export function briefLine({ role, name, ref, value, min, max, states, visibility, cut }: ElementInfo): string {
  const told = states.filter((state) => !unspoken.has(state));
  const more = (field: string): string => (cut?.includes(field) ? "…" : "");
  const valued = value !== undefined && value !== "" && role !== "scrollbar";
  return words(
    role,
    name && quoted(name) + more("name"),
    ref,
    valued && `= ${JSON.stringify(value)}${more("value")}`,
    valued && min !== undefined && `(${min} to ${max})`,
    told.length > 0 && `[${told.join(", ")}]`,
    (visibility === "offscreen" || visibility === "covered") && `(${visibility})`,
  );
}

function scrolled({ x, y }: ScrollPosition): string {
  return `(${words("scrolled", y !== undefined && `${y}% down`, x !== undefined && `${x}% right`)})`;
}

function nodeLines(node: SnapshotNode, indent: string): string[] {
  const { children, childCount, scroll, text, ref } = node;
  const missing = childCount - children.length;
  return [
    indent +
      words(briefLine(node), text && quoted(text), scroll && scrolled(scroll), !indent && `(window ${node.window})`),
    ...children.flatMap((child) => nodeLines(child, `${indent}  `)),
    ...(missing > 0 ? [`${indent}  ... ${missing} of ${childCount} children of ${ref} not shown`] : []),
  ];
}

const size = (nodes: SnapshotNode[]): number => nodes.reduce((sum, { children }) => sum + 1 + size(children), 0);

export function outlineLines({ nodes, total, unresponsive, warnings }: SnapshotResult): Line[] {
  return [
    ...nodes.flatMap((node) => nodeLines(node, "")),
    nodes.length === 0 && "No controls.",
    size(nodes) < total && `Cut: ${size(nodes)} of ${total} nodes. Take a snapshot of a ref to see more of it.`,
    unresponsive.length > 0 && `not answering: ${unresponsive.join(", ")}`,
    ...warnings.map(warningLine),
  ];
}

/** A snapshot as text, with a line for each node. */
export const outline = (snapshot: SnapshotResult): string => printable(outlineLines(snapshot));
