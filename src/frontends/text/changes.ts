import type { ActChange, ActResult } from "../../contract/results/acts.js";
import type { ElementInfo, Window } from "../../contract/results/common.js";
import { briefLine, type Line, quoted, words } from "./lines.js";
import { flatLines } from "./outline.js";

/** `read` gives the rest of a longer name or value. */
const maxCharacters = 120;
/** Of the value of a control that only came with something else. */
const maxGlimpse = 60;
const marks = {
  appeared: "+",
  opened: "+",
  went: "-",
  closed: "-",
  hidden: "hidden:",
  changed: "~",
  renamed: "~",
  resized: "resized:",
  focused: "focus:",
  activated: "focus:",
};

/** An element with the start of its texts. */
function shortened(element: ElementInfo, maxValue = maxCharacters): ElementInfo {
  const short = { ...element, cut: [...(element.cut ?? [])] };
  for (const field of ["name", "value"] as const) {
    const [text, most] = [element[field], field === "name" ? maxCharacters : maxValue];
    if (typeof text !== "string" || text.length <= most) continue;
    short[field] = [...text].slice(0, most).join("");
    short.cut.push(field);
  }
  return short;
}

export const shortLine = (element: ElementInfo): string => briefLine(shortened(element));

export function shortWindowLine({ id, title, app, denied }: Window): string {
  return words("window", id, title ? quoted(title) : app, denied && "(off limits)");
}

function subjectOf(change: ActChange): string {
  if ("window" in change) return shortWindowLine(change.window);
  if (change.kind === "went") return shortLine({ ...change.element, states: [] as string[] } as ElementInfo);
  const { element, kind } = change;
  const states = element.states.filter((state) => kind !== "focused" || state !== "focused");
  const [line] = flatLines([shortened({ ...element, states })], "");
  return words(line, kind === "changed" && element.value === "" && '= ""');
}

function linesOf(change: ActChange): Line[] {
  const { with: others = [], more = 0 } = change.kind === "went" ? {} : change;
  return [
    `${marks[change.kind]} ${subjectOf(change)}`,
    ...flatLines(
      others.map((each) => shortened(each, maxGlimpse)),
      "  ",
    ),
    more > 0 && `  ... and ${more} more: take a snapshot`,
  ];
}

/** What the result's first line has told already is left out. */
export function changeLines({ changes, moreChanges, element, window, reason }: ActResult): Line[] {
  const isTold = (change: ActChange): boolean =>
    "window" in change
      ? reason === "by_desktop" && change.window.id === window?.id && !change.with
      : change.kind === "changed" && change.element.ref === element?.ref && !change.with;
  const untold = changes.filter((change) => !isTold(change));
  return [
    ...untold.filter((change) => !("enabled" in change)).flatMap(linesOf),
    ...[true, false].map((enabled) => flipLine(untold, enabled)),
    !!moreChanges && `... and ${moreChanges} more changes`,
  ];
}

/** Controls are often enabled by the dozen, so they share a line. */
function flipLine(changes: ActChange[], enabled: boolean): Line {
  const elements = changes.flatMap((change) =>
    "enabled" in change && change.enabled === enabled ? change.element : [],
  );
  const names = elements.map((element) => shortLine({ ...element, value: undefined, states: [] }));
  return names.length > 0 && `${enabled ? "enabled" : "disabled"}: ${names.join(", ")}`;
}
