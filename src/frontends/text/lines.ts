import { reasons } from "../../contract/reasons.js";
import type { AtResult } from "../../contract/results/acts.js";
import type { Bounds, ElementInfo, Warning, Window } from "../../contract/results/common.js";
import type { Searched } from "../../contract/results/elements.js";
import type { Results } from "../../contract/results/index.js";

export type Line = string | false | null | undefined;

/** Apps choose their titles and names, and a terminal would obey the control characters in them. */
export function printable(lines: Line[]): string {
  const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return lines.flatMap((line) => (line ? line.replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, escape) : [])).join("\n");
}

export const words = (...parts: Line[]): string => parts.filter(Boolean).join(" ");
export const quoted = (text: string): string => JSON.stringify(text);
export const box = ({ x, y, width, height }: Bounds): string => `${width}x${height} at ${x},${y}`;
export const warningLine = ({ message }: Warning): string => `warning: ${message}`;

export function searchLines({ unresponsive, warnings }: Searched): Line[] {
  return [unresponsive.length > 0 && `not answering: ${unresponsive.join(", ")}`, ...warnings.map(warningLine)];
}

/** An app's conversions of units leave many digits that it does not show. */
const rounded = (number: number): number => Number(Math.abs(number) < 1 ? number.toPrecision(6) : number.toFixed(6));

/** Nearly every control has these, or its role says as much. */
const unspoken = new Set(["focusable", "editable"]);

/** An element without its box: `checkbox "Wrap lines" @e9 [unchecked]`. */
export function briefLine({ role, name, ref, value, min, max, states, visibility, cut, source }: ElementInfo): string {
  const told = states.filter((state) => !unspoken.has(state));
  const more = (field: string): string => (cut?.includes(field) ? "…" : "");
  const valued = value !== undefined && value !== "" && role !== "scrollbar";
  return words(
    role,
    name && quoted(name) + more("name"),
    ref,
    valued && `= ${typeof value === "number" ? rounded(value) : quoted(value)}${more("value")}`,
    valued && min !== undefined && max !== undefined && `(${rounded(min)} to ${rounded(max)})`,
    told.length > 0 && `[${told.join(", ")}]`,
    (visibility === "offscreen" || visibility === "covered") && `(${visibility})`,
    source && `(from ${source})`,
  );
}

/** An element with its box, and the point at which to click it. */
export function elementLine(element: ElementInfo): string {
  const { role, value, bounds, placement, visibility, point, description, actions = [] } = element;
  return words(
    briefLine(element),
    role === "scrollbar" && value !== undefined && `= ${value}`,
    bounds ? box(bounds) : "no box",
    placement === "estimated" && "(estimated)",
    visibility === "clipped" && "(clipped)",
    point && `-> ${point.x},${point.y}`,
    description && `description: ${quoted(description)}`,
    actions.length > 0 && `actions: ${actions.join(", ")}`,
  );
}

export function windowLine(window: Window): string {
  return words(
    window.id,
    window.app,
    quoted(window.title),
    window.bounds && box(window.bounds),
    window.workspace !== null && `on workspace ${window.workspace}`,
    window.focused && "(focused)",
    !window.visible && "(hidden)",
    window.denied && "(off limits)",
  );
}

export function aimLines({ window, element, route, reason }: AtResult): Line[] {
  return [
    window && `window: ${windowLine(window)}`,
    `element: ${element ? elementLine(element) : "none"}`,
    `route: ${route} (${reason}: ${reasons[reason]})`,
  ];
}

export function listLines<Item>(items: Item[], total: number, plural: string, line: (item: Item) => string): Line[] {
  if (total === 0) return [`No ${plural}.`];
  return [...items.map(line), total > items.length && `... and ${total - items.length} more`];
}

export type Renderers<Names extends keyof Results> = { [Name in Names]: (result: Results[Name]) => Line[] };
