import { TruepointError } from "./errors.js";
import { limits } from "./limits.js";

const arrow = "(?:->|[>→›»▸])";
const spacedArrow = new RegExp(String.raw`\s+${arrow}(?:\s+|$)`);

/** The names in `File > Export > As PDF`. Where an arrow has spaces around it, one without is part of a name. */
export function parseMenuPath(path: string): [string, ...string[]] {
  const parts = path.split(spacedArrow.test(path) ? spacedArrow : new RegExp(arrow));
  const [first, ...rest] = parts.map((part) => part.trim().replace(/^["'“‘](.*)["'”’]$/s, "$1"));
  if (first && rest.every(Boolean) && rest.length < limits.selectorSteps) return [first, ...rest];
  throw new TruepointError("invalid_arguments", `${JSON.stringify(path.slice(0, 80))} is not a path through a menu.`, {
    fix: "Join the names of its items with >, as in 'File > Save As'. In a shell, put quotes around the whole of it.",
  });
}
