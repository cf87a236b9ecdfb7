import type { StepName } from "../../contract/operations.js";
import type { EachResult, RunResult } from "../../contract/results/plans.js";
import { briefLine, type Line, searchLines, words } from "./lines.js";

type Render = (action: StepName, result: never) => Line[];

const indented = (lines: Line[]): string[] => lines.flatMap((line) => (line ? `  ${line}` : []));

/** Each step under its number, as it would read alone. */
export function stepLines({ actions, steps, results }: RunResult, render: Render): Line[] {
  const names = new Map(Object.entries(results).map(([name, result]) => [result, name]));
  return actions.flatMap((action, index) => {
    const result = steps[index];
    const lines =
      action === "each" ? itemLines(result as EachResult, render) : render(action as StepName, result as never);
    return [words(`${index + 1}. ${action}`, names.has(result) && `(${names.get(result)})`), ...indented(lines)];
  });
}

function itemLines({ items, total, ...searched }: EachResult, render: Render): Line[] {
  return [
    ...items.flatMap((item) => [briefLine(item.element), ...indented(stepLines(item, render))]),
    items.length < total && `... and ${total - items.length} more, not done`,
    total === 0 && "No matches.",
    ...searchLines(searched),
  ];
}
