import type { ElementResults } from "../../contract/results/index.js";
import { outlineLines } from "./outline.js";
import { actLines } from "./acts.js";
import { box, elementLine, listLines, type Renderers, searchLines, warningLine, words } from "./lines.js";

function rowLines(rows: string[][], range: string | undefined): string[] {
  const cell = (text: string): string => (/[|\n\r\t"]/.test(text) ? JSON.stringify(text) : text);
  const heading = rows.length === 0 ? "No cell in view holds anything." : `${range ?? "The rows in view"}:`;
  return [heading, ...rows.map((row) => `  ${row.map(cell).join(" | ")}`)];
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
  read: ({ element, source, text, rows, range, truncated, warnings }) => [
    elementLine({ ...element, source }),
    ...(rows ? rowLines(rows, range) : text.split(/\r?\n/).map((line) => text && `  ${line.replaceAll("\t", "    ")}`)),
    truncated && warnings.length === 0 && "... and more: the text was too long to give whole",
    ...warnings.map(warningLine),
  ],
  extract: ({ texts, total, truncated, ...searched }) => [
    ...listLines(texts, total, "matches", (text) => text.replace(/\s*[\n\t]\s*/g, " | ") || " "),
    searched.source && `(from ${searched.source})`,
    truncated && total === texts.length && "... and perhaps more: there was too much to read whole",
    ...searchLines(searched),
  ],
  wait: ({ element, waitedMs, warnings }) => [
    `after ${waitedMs} ms: ${element ? elementLine(element) : "gone"}`,
    ...warnings.map(warningLine),
  ],
  act: actLines,
  menu: actLines,
  open: actLines,
  close: actLines,
  workspace: (result) => [
    ...result.workspaces.map(({ name, active }) => words(name, active && "(shown)")),
    ...(result.reason === "already_so" && !result.then ? [] : actLines(result)),
  ],
};
