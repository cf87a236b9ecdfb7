import type { Seen } from "./observer.js";

/** These follow the pointer or the clock. */
const passing = new Set(["tool tip", "animation"]);
const selfMoving = new Set(["progress bar", "level bar"]);
const selectedByHover = /menu/;

const volatile: [RegExp, string][] = [
  [/\b(127\.0\.0\.1|localhost):\d+/g, "HOST"],
  [/\b\d{1,2}(\u200a?[:∶]\u200a?\d\d){1,2}(\.\d+)?/g, "TIME"],
  [/\b\d+ (sec|min)\w* ago/g, "TIME"],
  [/\?\w+=\S+/g, "?QUERY"],
  [/ - (High m|M)emory usage - [\d.,]+ [KMG]B/g, ""],
  [/[\d.,]+\s[kMGT]B( free)?/g, "SIZE"],
  [/^(Hide|Show) list /, ""],
];
/** Firefox View's arrows get a node, and a part in their button's name, only if their title is translated in time. */
const lateArrow = /^(Hide|Show) list$/;

export function steadyText(text: string): string {
  return volatile.reduce((result, [pattern, stand]) => result.replace(pattern, stand), text);
}

/** Three nodes' depths and roles, and whether each has a name. */
function shapeAt(nodes: Seen[], index: number): string {
  return nodes
    .slice(index, index + 3)
    .map(({ depth, role, name }) => [depth, role, Boolean(name)])
    .join();
}

/** GTK 4 gives a tooltip no role. It is a later child of its window: two bare panels around one label. */
function startsGtk4Tooltip(nodes: Seen[], index: number): boolean {
  if (nodes[index]?.depth !== 1 || !nodes[index - 1]?.depth || (nodes[index + 3]?.depth ?? 0) > 1) return false;
  return shapeAt(nodes, index) === "1,panel,false,2,panel,false,3,label,true";
}

/** Chromium gives a tooltip a frame of its own. */
function holdsTooltip(nodes: Seen[], index: number): boolean {
  const [frame, child] = [nodes[index], nodes[index + 1]];
  return frame?.role === "frame" && !frame.name && child?.role === "tool tip" && child.depth === frame.depth + 1;
}

/** Chromium shows where the link under the pointer leads in a bubble, and afterwards keeps that empty and unseen. */
function startsAddressBubble(nodes: Seen[], index: number): boolean {
  if ((nodes[index + 3]?.depth ?? 0) > 0 || nodes[index + 2]?.name?.includes(" ")) return false;
  return shapeAt(nodes, index).startsWith("0,frame,false,1,panel,false,2,static,");
}

/** Thunderbird shows it in its status bar. */
function isAddressInBar(nodes: Seen[], index: number): boolean {
  const { depth, role, name = "" } = nodes[index]!;
  if (role !== "label" || !/^https?:\/\/\S+$/.test(name)) return false;
  return nodes.slice(0, index).findLast((node) => node.depth < depth)?.role === "status bar";
}

/** A stopwatch has a label for each part of its time. */
function isPartOfTime(nodes: Seen[], index: number): boolean {
  const isPart = (node?: Seen): boolean =>
    node?.role === "label" && node.depth === nodes[index]!.depth && /^(\d\d?|[:∶.])$/.test(node.name ?? "");
  let [start, end] = [index, index];
  while (isPart(nodes[end])) end++;
  while (end > index && isPart(nodes[start - 1])) start--;
  const names = nodes.slice(start, end).map(({ name }) => name);
  return steadyText(names.join("")) === "TIME";
}

/** One line for each node, with all that a click may change and nothing that changes by itself. */
export function digest(nodes: Seen[], gtk4 = false): string[] {
  let skipBelow = Infinity;
  return nodes.flatMap(({ depth, role, name = "", states, value, text }, index) => {
    if (depth > skipBelow) return [];
    const passes =
      passing.has(role) ||
      holdsTooltip(nodes, index) ||
      startsAddressBubble(nodes, index) ||
      isAddressInBar(nodes, index) ||
      (gtk4 && startsGtk4Tooltip(nodes, index)) ||
      (role === "section" && lateArrow.test(name));
    skipBelow = passes || selfMoving.has(role) ? depth : Infinity;
    if (passes) return [];
    const indent = " ".repeat(depth);
    if (selfMoving.has(role)) return `${indent}${role}`;
    if (isPartOfTime(nodes, index)) return `${indent}${role} TIME`;
    const held = states.filter((state) => state !== "selected" || !selectedByHover.test(role));
    // The text of Firefox's frame holds that of its open tooltip, and a status bar's has a mark for each child.
    const written = role === "frame" ? undefined : role === "status bar" ? text?.replaceAll("\ufffc", "") : text;
    // An animation may end a millionth short of its goal.
    const number = typeof value === "number" ? Number(value.toFixed(3)) : value;
    const content = [number, written && JSON.stringify(steadyText(written))].filter((part) => part !== undefined);
    return [`${indent}${role}`, JSON.stringify(steadyText(name)), `[${held.join(" ")}]`, ...content].join(" ");
  });
}
