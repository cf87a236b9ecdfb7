import { reasons } from "../../contract/reasons.js";
import type { AtResult } from "../../contract/results/acts.js";
import type { Bounds, ElementInfo, Warning, Window } from "../../contract/results/common.js";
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

export function elementLine(element: ElementInfo): string {
  return words(
    element.role,
    element.name && quoted(element.name),
    element.ref,
    element.value !== undefined && `= ${JSON.stringify(element.value)}`,
    element.states.length > 0 && `[${element.states.join(", ")}]`,
    element.bounds ? box(element.bounds) : "no box",
    element.placement === "estimated" && "(estimated)",
    element.visibility !== "visible" && `(${element.visibility})`,
    element.point && `-> ${element.point.x},${element.point.y}`,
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

export function aimLines({ window, element, route, reason }: AtResult, via?: string): Line[] {
  return [
    window && `window: ${windowLine(window)}`,
    reason !== "by_desktop" && `element: ${element ? elementLine(element) : "none"}`,
    `route: ${words(route, via && `via ${via}`)} (${reason}: ${reasons[reason]})`,
  ];
}

export function listLines<Item>(items: Item[], total: number, plural: string, line: (item: Item) => string): Line[] {
  if (total === 0) return [`No ${plural}.`];
  return [...items.map(line), total > items.length && `... and ${total - items.length} more`];
}

export type Renderers<Names extends keyof Results> = { [Name in Names]: (result: Results[Name]) => Line[] };
