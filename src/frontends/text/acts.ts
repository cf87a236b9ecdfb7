import type { ActResult } from "../../contract/results/acts.js";
import type { Diff } from "../../contract/results/elements.js";
import type { ScreenshotResult } from "../../contract/results/observe.js";
import { briefLine, outlineLines } from "./outline.js";
import { aimLines, type Line, listLines, warningLine } from "./lines.js";

export function screenshotLines({
  path,
  width,
  height,
  view,
  elements,
  total = 0,
  warnings = [],
}: ScreenshotResult): Line[] {
  const legend =
    elements &&
    listLines(elements, total, "controls", (each) => `${briefLine(each)} -> ${each.point?.x},${each.point?.y}`);
  return [`${path} ${width}x${height}`, `view: ${view}`, ...(legend ?? []), ...warnings.map(warningLine)];
}

function diffLines({ added, removed, changed, total, truncated, unresponsive }: Diff): Line[] {
  return [
    total === 0 && "No control or text changed.",
    ...removed.map((element) => `- ${briefLine(element)}`),
    ...added.map((element) => `+ ${briefLine(element)}`),
    ...changed.flatMap(({ element, before }) => [
      `~ ${briefLine(element)}`,
      `  was ${briefLine({ ...element, value: undefined, ...before })}`,
    ]),
    truncated && `Cut: there were at least ${total} changes.`,
    unresponsive.length > 0 && `not answering: ${unresponsive.join(", ")}`,
  ];
}

function thenLines(then: ActResult["then"]): Line[] {
  if (!then) return [];
  if ("nodes" in then) return outlineLines(then);
  if ("changed" in then) return diffLines(then);
  return "path" in then ? screenshotLines(then) : [];
}

export function actLines(result: ActResult): Line[] {
  const seen = result.evidence.map(({ detail }) => detail).join("; ");
  return [
    ...aimLines(result, result.via),
    `effect: ${result.effect} (${seen || result.escalation})`,
    ...result.warnings.map(warningLine),
    ...thenLines(result.then),
  ];
}
