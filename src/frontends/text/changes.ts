import type { ActChange, ActResult } from "../../contract/results/acts.js";
import type { ElementInfo, Window } from "../../contract/results/common.js";
import { briefLine, type Line, quoted, words } from "./lines.js";

/** `read` gives the rest of a longer name or value. */
const maxCharacters = 120;
const marks = { appeared: "+", opened: "+", went: "-", closed: "-", changed: "~", renamed: "~", focused: "focus:" };

/** An element with the start of its texts. */
export function shortLine(element: ElementInfo): string {
  const short = { ...element, cut: [...(element.cut ?? [])] };
  for (const field of ["name", "value"] as const) {
    const text = element[field];
    if (typeof text !== "string" || text.length <= maxCharacters) continue;
    short[field] = [...text].slice(0, maxCharacters).join("");
    short.cut.push(field);
  }
  return briefLine(short);
}

export function shortWindowLine({ id, title, app, denied }: Window): string {
  return words("window", id, title ? quoted(title) : app, denied && "(off limits)");
}

function subjectOf(change: ActChange): string {
  if ("window" in change) return shortWindowLine(change.window);
  if (change.kind === "went") return shortLine({ ...change.element, states: [] as string[] } as ElementInfo);
  const { element, kind } = change;
  const states = kind === "focused" ? element.states.filter((state) => state !== "focused") : element.states;
  return words(shortLine({ ...element, states }), kind === "changed" && element.value === "" && '= ""');
}

function linesOf(change: ActChange): Line[] {
  const { with: others = [], more = 0 } = change.kind === "went" ? {} : change;
  return [
    `${marks[change.kind]} ${subjectOf(change)}`,
    ...others.map((element) => `  ${shortLine(element)}`),
    more > 0 && `  ... and ${more} more: take a snapshot`,
  ];
}

/** What the result's first line has told already is left out. */
export function changeLines({ changes, moreChanges, element, window, reason }: ActResult): Line[] {
  const isTold = (change: ActChange): boolean =>
    "window" in change
      ? reason === "by_desktop" && change.window.id === window?.id && !change.with
      : change.kind === "changed" && change.element.ref === element?.ref && !change.with;
  return [
    ...changes.filter((change) => !isTold(change)).flatMap(linesOf),
    !!moreChanges && `... and ${moreChanges} more changes`,
  ];
}
