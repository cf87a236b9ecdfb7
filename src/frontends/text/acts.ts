import { type Reason, reasons } from "../../contract/reasons.js";
import type { ActResult } from "../../contract/results/acts.js";
import type { Window } from "../../contract/results/common.js";
import type { Diff } from "../../contract/results/elements.js";
import { outlineLines } from "./outline.js";
import { changeLines, shortLine, shortWindowLine } from "./changes.js";
import { briefLine, type Line, warningLine, windowLine } from "./lines.js";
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

/** Any other reason only says why one of two good routes was taken. */
const unusual = new Set<Reason>([
  ...(["covered", "no_input_channel", "no_window", "no_tree", "unresponsive", "ambiguous_window"] as const),
  ...(["disabled", "modal_dialog", "already_so"] as const),
]);

/** The effect, the route and the target in one line, then the changes. `--json` has the rest. */
export function actLines(result: ActResult): Line[] {
  const { effect, route, reason, element, window, evidence, changes, escalation, warnings, then } = result;
  const byDesktop = reason === "by_desktop";
  const isClosed = changes.some((change) => change.kind === "closed" && change.window.id === window?.id);
  const ofDesktop = (own: Window): string =>
    isClosed ? `${shortWindowLine(own)} has closed` : `window ${windowLine(own)}`;
  const subject = element ? shortLine(element) : window && (byDesktop ? ofDesktop(window) : shortWindowLine(window));
  const head = byDesktop || reason === "already_so" ? effect : `${effect} (${route})`;
  // The changes say better what the rest of the evidence does.
  const told = evidence.filter(({ kind }) => kind === "pixels" || (changes.length === 0 && kind !== "focus"));
  return [
    subject ? `${head}: ${subject}` : head,
    unusual.has(reason) && `${reason}: ${reasons[reason]}`,
    ...told.map(({ detail }) => detail),
    ...changeLines(result),
    !then && escalation,
    ...warnings.map(warningLine),
    ...thenLines(then),
  ];
}
