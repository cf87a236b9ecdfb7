import type { Reading } from "./subjects/subject.js";

/** Comes and goes with the layout, and draws nothing by itself. */
const bareContainer = /^(panel|filler|section|grouping|viewport|scroll pane|frame|window) "" \[[^\]]*\]$/;
/** A browser shows where the link under the pointer leads. The digest has put HOST for a local address. */
const linkAddress = /^(status bar|panel|static|label) .*"((https?|file):\/\/|HOST\/)\S*"$/;

/** The lines that one list has more often than the other. */
export function linesOnlyIn(own: string[], other: string[]): string[] {
  const left = [...other];
  return own.filter((line) => !left.includes(line) || !left.splice(left.indexOf(line), 1));
}

/** The first lines that have come or gone, or else the first that has moved. */
function difference(was: string[], is: string[]): string[] {
  const marked = (sign: string, lines: string[]): string[] => lines.slice(0, 3).map((line) => sign + line);
  const lines = [...marked("+", linesOnlyIn(is, was)), ...marked("-", linesOnlyIn(was, is))];
  const moved = is.find((line, index) => line !== was[index]);
  return lines.length > 0 || moved === undefined ? lines : [`~${moved}`];
}

/** Which window has the focus, or is on top, is no change. */
function linesOf({ windows, shown }: Pick<Reading, "windows" | "shown">): string[] {
  const titles = windows.map(({ title, visible, bounds }) =>
    ["window", JSON.stringify(title), bounds && `${bounds.width}x${bounds.height}`, !visible && "hidden"]
      .filter(Boolean)
      .join(" "),
  );
  return [...titles.sort(), ...shown.map((line) => line.trim())];
}

/** What a click changed of what is shown. Null if the nodes differ in nothing that a click is sure to have shown. */
export function changesBetween(...readings: Pick<Reading, "windows" | "shown" | "loads">[]): string[] | null {
  const [was = [], is = []] = readings.map(linesOf);
  if (difference(was, is).length === 0)
    return readings[0]?.loads === readings[1]?.loads ? [] : ["~a page was loaded anew"];
  const telling = (lines: string[]): string[] =>
    lines.filter((line) => !bareContainer.test(line) && !linkAddress.test(line));
  const changes = difference(telling(was), telling(is));
  return changes.length > 0 ? changes : null;
}
