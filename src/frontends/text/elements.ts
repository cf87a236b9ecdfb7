import type { FindResult } from "../../contract/results/elements.js";
import type { ElementResults } from "../../contract/results/index.js";
import { outlineLines } from "./outline.js";
import { actLines } from "./acts.js";
import { box, elementLine, type Line, listLines, type Renderers, warningLine, words } from "./lines.js";

function searchLines({ unresponsive, warnings }: Pick<FindResult, "unresponsive" | "warnings">): Line[] {
  return [unresponsive.length > 0 && `not answering: ${unresponsive.join(", ")}`, ...warnings.map(warningLine)];
}

export const elementRenderers: Renderers<keyof ElementResults> = {
  shell: ({ surfaces, total, warnings }) => [
    ...listLines(surfaces, total, "panels, docks or menus", ({ id, kind, name, bounds }) =>
      words(id, kind, name, box(bounds)),
    ),
    ...warnings.map(warningLine),
  ],
  snapshot: outlineLines,
  find: ({ elements, total, truncated, ...searched }) => [
    ...listLines(elements, total, "matches", elementLine),
    truncated && total === elements.length && "... and perhaps more, in what could not be read",
    ...searchLines(searched),
  ],
  read: ({ element, text, truncated }) => [
    elementLine(element),
    ...text.split(/\r?\n/).map((line) => text && `  ${line.replaceAll("\t", "    ")}`),
    truncated && "... and more: the text was too long to give whole",
  ],
  extract: ({ texts, total, truncated, ...searched }) => [
    ...listLines(texts, total, "matches", (text) => text.replace(/\s*[\n\t]\s*/g, " | ") || " "),
    truncated && total === texts.length && "... and perhaps more: there was too much to read whole",
    ...searchLines(searched),
  ],
  wait: ({ element, waitedMs }) => [`after ${waitedMs} ms: ${element ? elementLine(element) : "gone"}`],
  act: actLines,
  open: actLines,
  close: actLines,
  workspace: (result) => [
    ...result.workspaces.map(({ name, active }) => words(name, active && "(shown)")),
    ...(result.reason === "already_so" && !result.then ? [] : actLines(result)),
  ],
};
