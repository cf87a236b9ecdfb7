import type { ScrollPosition, SnapshotNode, SnapshotResult } from "../../contract/results/elements.js";
import { briefLine, type Line, quoted, searchLines, words } from "./lines.js";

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

export function outlineLines({ nodes, total, ...searched }: SnapshotResult): Line[] {
  return [
    ...nodes.flatMap((node) => nodeLines(node, "")),
    nodes.length === 0 && "No controls.",
    size(nodes) < total && `Cut: ${size(nodes)} of ${total} nodes. Take a snapshot of a ref to see more of it.`,
    ...searchLines(searched),
  ];
}
