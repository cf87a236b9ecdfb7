import type { ActResult } from "../../contract/results/acts.js";
import type { Diff } from "../../contract/results/elements.js";
import { outlineLines } from "./outline.js";
import { aimLines, briefLine, type Line, warningLine } from "./lines.js";
import { pictureLines } from "./pictures.js";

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

export function thenLines(then: ActResult["then"]): Line[] {
  if (!then) return [];
  if ("nodes" in then) return outlineLines(then);
  if ("changed" in then) return diffLines(then);
  return pictureLines(then);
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
