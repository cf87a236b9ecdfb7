import { shellWord } from "../../base/shell.js";
import { flagOf } from "../../contract/options.js";
import type { ScreenshotResult } from "../../contract/results/observe.js";
import { optionsIn } from "../../contract/view-token.js";
import { briefLine, type Line, listLines, searchLines, words } from "./lines.js";

/** A screenshot or a zoom. One without a path goes to a connection, which remembers its view. */
type Picture = Pick<ScreenshotResult, "width" | "height"> & Partial<ScreenshotResult>;

export function pictureLines(picture: Picture): Line[] {
  const { path, width, height, view, elements, total = 0, unresponsive = [], warnings = [] } = picture;
  const legend =
    elements &&
    listLines(elements, total, "controls", (each) => `${briefLine(each)} -> ${each.point?.x},${each.point?.y}`);
  return [
    `${path ?? "picture"} ${width}x${height}`,
    ...(path && view ? viewLines(view) : []),
    ...(legend ?? []),
    ...searchLines({ unresponsive, warnings }),
  ];
}

/** A command knows nothing of the one before it, and a point without its picture's options lands elsewhere. */
function viewLines(token: string): Line[] {
  const options = Object.entries(optionsIn(token)).map(([name, value]) =>
    words(flagOf(name), value !== true && shellWord(String(value))),
  );
  return [`view: ${token}`, options.length > 0 && words("To use its points, give each command:", ...options)];
}
