import type { ElementResults } from "../../../contract/element-results.js";
import { elementLine, listLines, type Renderers, warningLine } from "./lines.js";

export const elementRenderers: Renderers<keyof ElementResults> = {
  find: ({ elements, total, truncated, unresponsive, warnings }) => [
    ...listLines(elements, total, "matches", elementLine),
    truncated && total === elements.length && "... and perhaps more: a tree was too large to read whole",
    unresponsive.length > 0 && `not answering: ${unresponsive.join(", ")}`,
    ...warnings.map(warningLine),
  ],
};
