import damerauLevenshtein from "damerau-levenshtein";
import { normalize } from "../../base/spelling.js";
import { controlRoles } from "../../contract/roles.js";
import { lastStep, type Query } from "../../contract/target.js";
import { intersect } from "../../geometry/rect.js";
import { nameOf, roleOf } from "../tree/naming.js";
import type { Element } from "../tree/element.js";

const maxMisses = 5;
/** Longer names are compared by their starts. */
const maxNameLength = 80;

/** Of a large window, what is in view and the start of the rest. */
const maxCompared = 3000;

const isInWindow = ({ box, frame }: Element): boolean => box !== null && intersect(box, frame.window.content) !== null;

/** The edits that turn one text into the other. Two letters that changed places are one. */
export const editDistance = (a: string, b: string): number => damerauLevenshtein(a, b).steps;

/** How far a name is from the one wanted, from 0 to 1, or null if it is nothing like it. */
export function nameDistance(wanted: string, name: string): number | null {
  const [a, b] = [normalize(wanted).slice(0, maxNameLength), normalize(name).slice(0, maxNameLength)];
  if (!a || !b) return null;
  const whole = editDistance(a, b) / Math.max(a.length, b.length);
  const start = editDistance(a, b.slice(0, a.length)) / a.length + 0.05;
  const part = b.includes(a) || (b.length > 2 && a.includes(b)) ? 0.4 : 1;
  const least = Math.min(whole, start, part);
  return least <= 0.4 ? least : null;
}

/** What a query that matched nothing may have meant, the likeliest first. */
export async function nearMisses(nodes: readonly Element[], query: Query): Promise<Element[]> {
  const { role, name, words, filters } = lastStep(query);
  const wanted = name ?? words ?? filters.find(({ field }) => field === "name")?.value;
  const scored = await Promise.all(
    [...nodes.filter(isInWindow), ...nodes.filter((each) => !isInWindow(each))]
      .slice(0, maxCompared)
      .map(async (element) => {
        const own = await roleOf(element);
        if (wanted === undefined) return own === role ? [{ element, score: 0 }] : [];
        const [itsName, parentsName] = await Promise.all([nameOf(element), element.parent && nameOf(element.parent)]);
        const score = own === "label" && itsName === parentsName ? null : nameDistance(wanted, itsName);
        const penalty = own === role ? 0 : controlRoles.has(own) ? 0.1 : 0.2;
        return score === null ? [] : [{ element, score: score + penalty }];
      }),
  );
  const best = scored.flat().sort((a, b) => a.score - b.score);
  return best.slice(0, maxMisses).map(({ element }) => element);
}
