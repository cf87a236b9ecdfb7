import type { ElementResults } from "../../contract/results/index.js";
import { outlineLines } from "./outline.js";
import { actLines } from "./acts.js";
import { box, elementLine, listLines, type Renderers, searchLines, warningLine, words } from "./lines.js";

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
  read: ({ element, text, truncated, warnings }) => [
    elementLine(element),
    ...text.split(/\r?\n/).map((line) => text && `  ${line.replaceAll("\t", "    ")}`),
    truncated && "... and more: the text was too long to give whole",
    ...warnings.map(warningLine),
  ],
  extract: ({ texts, total, truncated, ...searched }) => [
    ...listLines(texts, total, "matches", (text) => text.replace(/\s*[\n\t]\s*/g, " | ") || " "),
    truncated && total === texts.length && "... and perhaps more: there was too much to read whole",
    ...searchLines(searched),
  ],
  wait: ({ element, waitedMs, warnings }) => [
    `after ${waitedMs} ms: ${element ? elementLine(element) : "gone"}`,
    ...warnings.map(warningLine),
  ],
  act: actLines,
  open: actLines,
  close: actLines,
  workspace: (result) => [
    ...result.workspaces.map(({ name, active }) => words(name, active && "(shown)")),
    ...(result.reason === "already_so" && !result.then ? [] : actLines(result)),
  ],
};
