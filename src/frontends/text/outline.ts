import type { ElementInfo } from "../../contract/results/common.js";
import type { ScrollPosition, SnapshotNode, SnapshotResult } from "../../contract/results/elements.js";
import { briefLine, type Line, quoted, searchLines, words } from "./lines.js";

const cellRoles = new Set(["cell", "columnheader", "rowheader"]);
/** In a snapshot these go without saying, since a role or a click does. */
const unspoken = new Set(["haspopup", "collapsed"]);

const isText = ({ role, clickable }: SnapshotNode): boolean => role === "label" && !clickable;
const isLeaf = ({ childCount, folded }: SnapshotNode): boolean => childCount === 0 && !folded;
const isWhole = ({ children, childCount, folded }: SnapshotNode): boolean => children.length === childCount && !folded;
const hasFold = ({ folded, children }: SnapshotNode): boolean => !!folded || children.some(hasFold);
const nameOf = ({ name, cut }: SnapshotNode): string => quoted(name) + (cut?.includes("name") ? "…" : "");

function scrolled({ x, y }: ScrollPosition): string {
  return `(${words("scrolled", y !== undefined && `${y}% down`, x !== undefined && `${x}% right`)})`;
}

/** A text is named by its words, and needs no ref. */
function headOf(node: SnapshotNode): string {
  const { role, name, states, visibility, clickable, text, scroll } = node;
  if (isText(node) && name) {
    return words("text", nameOf(node), (visibility === "offscreen" || visibility === "covered") && `(${visibility})`);
  }
  const told = role === "combobox" ? states.filter((state) => !unspoken.has(state)) : states;
  const line = briefLine({ ...node, states: clickable ? ["clickable", ...told] : told });
  return words(line, text && quoted(text), scroll && scrolled(scroll));
}

/** Null for a cell with too much in it for a part of a line. */
function cellText(cell: SnapshotNode, withRef: boolean): string | null {
  const { name, value, children, states } = cell;
  if (!isWhole(cell) || !children.every(isLeaf)) return null;
  const inside = children.map((child) => (isText(child) ? nameOf(child) : headOf(child)));
  // A spreadsheet's cell is named after its address, which is a target too.
  if (states.includes("editable") && /^[A-Z]+\d+$/.test(name)) {
    return words(name, value !== undefined && JSON.stringify(value), states.includes("focused") && "[focused]");
  }
  const isRepeated = children.some((child) => child.name === name);
  if (withRef || states.includes("focusable"))
    return words(briefLine({ ...cell, role: "", name: isRepeated ? "" : name }), ...inside);
  return words(name && !isRepeated && nameOf(cell), ...inside) || '""';
}

function rowText(cells: SnapshotNode[], withRefs: boolean): string | null {
  const texts = cells.map((cell) => (cellRoles.has(cell.role) ? cellText(cell, withRefs) : null));
  return texts.length > 0 && !texts.includes(null) ? texts.join(" | ") : null;
}

/** What a control without a name, a value or anything inside it has besides its ref. */
function blankLine(node: SnapshotNode): string | null {
  const isBlank = isLeaf(node) && !node.name && node.value === undefined && !cellRoles.has(node.role);
  return isBlank ? headOf({ ...node, ref: "" }) : null;
}

/** Cells at one height share a line, since some tables have no rows. So do controls that only their refs tell apart. */
function sharesLine(last: SnapshotNode, next: SnapshotNode): boolean {
  if (last.role !== next.role) return false;
  if (cellRoles.has(next.role)) return next.bounds !== null && last.bounds?.y === next.bounds.y;
  return blankLine(last) !== null && blankLine(last) === blankLine(next);
}

function childLines(children: SnapshotNode[], indent: string): string[] {
  const groups: [SnapshotNode, ...SnapshotNode[]][] = [];
  for (const child of children) {
    const group = groups.at(-1);
    if (group && sharesLine(group[0], child)) group.push(child);
    else groups.push([child]);
  }
  return groups.flatMap((group) => {
    const [first] = group;
    const row = rowText(group, true);
    if (row !== null) return `${indent}${first.role} ${row}`;
    if (blankLine(first) === null) return group.flatMap((node) => nodeLines(node, indent));
    return indent + headOf({ ...first, ref: group.map(({ ref }) => ref).join(" ") });
  });
}

/** Elements as a snapshot would show them, were they side by side. */
export function flatLines(elements: readonly ElementInfo[], indent: string): string[] {
  const leaves = elements.map((element) => ({ ...element, children: [], childCount: 0 }));
  return childLines(leaves, indent || " ").map((line) => (indent ? line : line.trimStart()));
}

function nodeLines(node: SnapshotNode, indent: string): string[] {
  const { role, children, childCount, folded, ref } = node;
  const head = indent + words(headOf(node), !indent && `(window ${node.window})`);
  const whole = indent !== "" && isWhole(node) && children.length > 0;
  const row = whole && role === "row" ? rowText(children, false) : null;
  if (row !== null) return [`${indent}${headOf({ ...node, name: "" })}: ${row}`];
  if (whole && role === "menubar" && children.every(isClosedMenu)) {
    return [
      `${head}: ${children.map(nameOf).join(" ")} (closed: use menu, as in ${quoted(`${children[0]?.name} > item`)})`,
    ];
  }
  if (whole && !isText(node) && children.every((child) => isText(child) && isLeaf(child))) {
    return [`${head}: ${children.map(nameOf).join(" ")}`];
  }
  // A pane is around its list, and scrolls with it.
  const isToldInside = !node.scroll && children.some(hasFold);
  const missing = childCount - children.length;
  return [
    head,
    ...childLines(children, `${indent}  `),
    ...(folded && !isToldInside ? [`${indent}  ... more out of view: scroll ${ref}, or name what you want`] : []),
    ...(missing > 0 && !folded ? [`${indent}  ... ${missing} of ${childCount} children of ${ref} not shown`] : []),
  ];
}

const isClosedMenu = (node: SnapshotNode): boolean =>
  isLeaf(node) &&
  node.role === "menuitem" &&
  node.name !== "" &&
  !node.states.some((state) => ["selected", "expanded", "disabled"].includes(state));

const size = (nodes: SnapshotNode[]): number => nodes.reduce((sum, { children }) => sum + 1 + size(children), 0);

export function outlineLines({ nodes, total, unresponsive, warnings }: SnapshotResult): Line[] {
  return [
    ...nodes.flatMap((node) => nodeLines(node, "")),
    nodes.length === 0 && "No controls.",
    size(nodes) < total && `Cut: ${size(nodes)} of ${total} nodes. Take a snapshot of a ref to see more of it.`,
    // A list with more rows says so on a line of its own.
    ...searchLines({ unresponsive, warnings: warnings.filter(({ kind }) => kind !== "rows_out_of_view") }),
  ];
}
