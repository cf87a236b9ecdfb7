import type { TruepointError } from "../../contract/errors.js";
import type { OperationName } from "../../contract/operations.js";
import { reasons } from "../../contract/reasons.js";
import type {
  ActResult,
  AtResult,
  Bounds,
  Element,
  Problem,
  Results,
  Warning,
  Window,
} from "../../contract/results.js";

type Line = string | false | null | undefined;

/** Apps choose their titles and names, and a terminal would obey the control characters in them. */
function printable(lines: Line[]): string {
  const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return lines.flatMap((line) => (line ? line.replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, escape) : [])).join("\n");
}

const words = (...parts: Line[]): string => parts.filter(Boolean).join(" ");
const quoted = (text: string): string => JSON.stringify(text);
const box = ({ x, y, width, height }: Bounds): string => `${width}x${height} at ${x},${y}`;
const warningLine = ({ message }: Warning): string => `warning: ${message}`;

function elementLine(element: Element): string {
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

function windowLine(window: Window): string {
  return words(
    window.id,
    window.app,
    quoted(window.title),
    box(window.bounds),
    window.workspace !== null && `on workspace ${window.workspace}`,
    window.focused && "(focused)",
    !window.visible && "(hidden)",
  );
}

function aimLines({ window, element, route, reason }: AtResult, via?: string): Line[] {
  return [
    window && `window: ${windowLine(window)}`,
    `element: ${element ? elementLine(element) : "none"}`,
    `route: ${words(route, via && `via ${via}`)} (${reason}: ${reasons[reason]})`,
  ];
}

function actLines(result: ActResult): Line[] {
  const seen = result.evidence.map(({ detail }) => detail).join("; ");
  return [
    ...aimLines(result, result.via),
    `effect: ${result.effect} (${seen || result.escalation})`,
    ...result.warnings.map(warningLine),
  ];
}

function listLines<Item>(items: Item[], total: number, plural: string, line: (item: Item) => string): Line[] {
  if (total === 0) return [`No ${plural}.`];
  return [...items.map(line), total > items.length && `... and ${total - items.length} more`];
}

function partLines(summary: string, problem: Problem | null): Line[] {
  return [summary, problem && `  ${problem.message}`, problem?.fix && `  fix: ${problem.fix}`];
}

const renderers: { [Name in OperationName]: (result: Results[Name]) => Line[] } = {
  monitors: ({ monitors, total }) =>
    listLines(monitors, total, "monitors", ({ name, bounds, scale, transform }) =>
      words(name, box(bounds), `scale ${Number(scale.toFixed(4))}`, transform !== 0 && `transform ${transform}`),
    ),
  windows: ({ windows, total }) => listLines(windows, total, "windows", windowLine),
  apps: ({ apps, total }) =>
    listLines(apps, total, "apps", ({ name, pid, toolkit, accessible, windows }) =>
      words(
        name,
        pid !== null && `pid ${pid}`,
        toolkit,
        accessible === false && "(not accessible)",
        accessible === null && "(not answering)",
        `windows: ${windows.join(" ")}`,
      ),
    ),
  pointer: ({ x, y, source }) => [
    source === null
      ? "Unknown: this desktop does not say, and truepoint has not moved it."
      : words(`${x},${y}`, source === "last_act" && "(where truepoint last moved it)"),
  ],
  status: ({ version, pid, locked, desktop, accessibility, input }) => [
    `truepoint ${version}, service pid ${pid}`,
    ...partLines(words("desktop:", desktop.kind, desktop.version, locked && "(locked)"), desktop.problem),
    ...partLines(
      `accessibility: ${accessibility.apps === null ? "unavailable" : `${accessibility.apps} apps`}`,
      accessibility.problem,
    ),
    ...partLines(`input: ${input.channel ?? "unavailable"}`, input.problem),
  ],
  screenshot: ({ path, width, height, view }) => [`${path} ${width}x${height}`, `view: ${view}`],
  at: (result) => aimLines(result),
  find: ({ elements, total, truncated, unresponsive, warnings }) => [
    ...listLines(elements, total, "matches", elementLine),
    truncated && total === elements.length && "... and perhaps more: a tree was too large to read whole",
    unresponsive.length > 0 && `not answering: ${unresponsive.join(", ")}`,
    ...warnings.map(warningLine),
  ],
  click: actLines,
  move: actLines,
};

export function resultText<Name extends OperationName>(name: Name, result: Results[Name]): string {
  return printable(renderers[name](result));
}

export function failureText(error: TruepointError): string {
  return printable([
    `truepoint: ${error.kind}: ${error.message}`,
    error.lastObserved && `last seen: ${error.lastObserved}`,
    ...error.candidates.map((candidate) => `  ${elementLine(candidate)}`),
    error.sent !== "no" && `sent: ${error.sent}`,
    `fix: ${error.fix}`,
  ]);
}
