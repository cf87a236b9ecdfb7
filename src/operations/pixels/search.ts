import { asTruepointError, TruepointError } from "../../contract/errors.js";
import type { Scope } from "../../contract/options.js";
import type { ElementInfo } from "../../contract/results/common.js";
import type { Target } from "../../contract/target.js";
import { isTerminal } from "../../desktops/apps/terminals.js";
import type { Surface } from "../../desktops/desktop.js";
import { bottom, centre, grow, intersect } from "../../geometry/rect.js";
import type { Point, Rect } from "../../geometry/spaces.js";
import { imagePoint, imageRect } from "../../geometry/view.js";
import { Outdated } from "../../policy/outdated.js";
import { canvasesIn } from "../../targeting/pixels/canvases.js";
import { Flow, type Label, labelOf, type Word } from "../../targeting/pixels/page.js";
import { windowsToRead } from "../../targeting/pixels/windows.js";
import { Wording } from "../../targeting/pixels/wording.js";
import { isScoped, surfacesIn } from "../../targeting/query/scope.js";
import type { Context } from "../context.js";
import { withTextsCut } from "../targets/describe.js";
import { type Page, readPage } from "./read-page.js";

/** A target that pixels can answer. */
export interface TextQuery {
  /** Null for a whole window. */
  readonly words: string | null;
  readonly nth: number | null;
  readonly source: string;
}

/** What was read of a scope's windows without a tree, and of the canvases in those with one. */
export interface Pages {
  readonly pages: readonly Page[];
  /** The windows without a tree that the pages stand for. */
  readonly windows: readonly Surface[];
  /** Why the others could not be read just now. */
  readonly failures: readonly TruepointError[];
  readonly takenAt: number;
}

export interface Match {
  readonly page: Page;
  /** The label that holds the words, or all of them if several do. */
  readonly label: Label;
  readonly words: readonly Word[];
}

const wholeWindows = ["window", "terminal", "document"];
const maxCandidates = 10;

export function textQueryOf(target: Target): TextQuery | null {
  const [step, inner] = target.form === "query" ? target.steps : [];
  if (target.form !== "query" || !step || inner || step.filters.length > 0) return null;
  const isWindow = step.name === null && wholeWindows.includes(step.role ?? "");
  return step.words !== null || isWindow ? { words: step.words, nth: step.nth, source: target.source } : null;
}

/** Null if the scope has nothing to read. Canvases are known only once the trees have been searched. */
export async function readPages(context: Context, scope: Scope): Promise<Pages | null> {
  const [windows, drawn] = await Promise.all([windowsToRead(context.cache, scope), canvasesIn(context.cache, scope)]);
  const canvases =
    drawn.length > 0 && (await context.services.textReader.isInstalled())
      ? drawn.filter(({ window }) => !windows.includes(window))
      : [];
  if (windows.length + canvases.length === 0) return null;
  const { placeless } = context.cache.scene;
  const takenAt = performance.now();
  const readings = placeless
    ? [{ of: windows, page: readScreen(context, scope) }]
    : [
        ...windows.map((window) => ({ of: [window], page: readPage(context, window) })),
        ...canvases.map(({ window, boxes }) => ({ of: [], page: readPage(context, window, { only: boxes }) })),
      ];
  const results = await Promise.allSettled(readings.map(({ page }) => page));
  const failures = results.flatMap((result) => (result.status === "rejected" ? asTruepointError(result.reason) : []));
  context.services.progress.check();
  // A search of all windows goes on in the trees, whatever keeps a picture from being read.
  const lasting = failures.find((error) =>
    isScoped(scope) && windows.length > 0 ? !mayPass(error) : error.kind === "screen_locked",
  );
  if (lasting) throw lasting;
  return {
    pages: results.flatMap((result) => (result.status === "fulfilled" ? result.value : [])),
    windows: readings.flatMap(({ of }, index) => (results[index]?.status === "fulfilled" ? of : [])),
    failures,
    takenAt,
  };
}

const mayPass = (error: TruepointError): boolean =>
  error instanceof Outdated || error.kind === "obscured" || error.kind === "off_screen";

/** Where no window's place is known, nothing tells whose a word is. */
async function readScreen(context: Context, scope: Scope): Promise<Page> {
  const shown = context.cache.windows.filter(({ visible }) => visible);
  const meant = await surfacesIn(context.cache, scope);
  if (shown.length > 0 && shown.every((window) => meant.includes(window))) {
    const page = await readPage(context, null, { asTerminal: shown.every(isTerminal) });
    return { ...page, window: shown.length === 1 ? (shown[0] as Surface) : null };
  }
  throw new TruepointError(
    "unsupported",
    "This desktop does not say where a window is, so only the whole screen can be read.",
    {
      fix: "Leave out the app or the window, or minimise the others.",
    },
  );
}

/** In reading order. As in a tree, the labels that say nothing else beat those that do. */
export function matchesIn(pages: readonly Page[], { words, nth }: TextQuery & { words: string }): Match[] {
  const wording = new Wording(words);
  const exact = pages.flatMap((page) =>
    page.rows.flat().flatMap((label) => (wording.isAllOf(label.text) ? { page, label, words: label.words } : [])),
  );
  const all = exact.length > 0 ? exact : pages.flatMap((page) => holdersIn(page, wording));
  return nth === null ? all : all.slice(nth - 1, nth);
}

export function holdersIn(page: Page, wording: Wording): Match[] {
  return wording.placesIn(Flow.ofRows(page.rows)).map((words) => matchOf(page, words));
}

export function matchOf(page: Page, words: readonly Word[]): Match {
  const holders = page.rows.flat().filter((label) => label.words.some((word) => words.includes(word)));
  return { page, words, label: labelOf(holders.flatMap((label) => label.words)) };
}

/** Whether it may go on under another window, or beyond the screen's edge. */
export function isCutOff({ page, label: { box } }: Match): boolean {
  const reach = { ...box, x: box.x - 1.5 * box.height, width: box.width + 3 * box.height };
  return page.hidden.some((part) => intersect(part, grow(reach, 1)));
}

/** At the foot of the words, where a pointer that is drawn into later pictures hides the least of them. */
export function pointOn(box: Rect<"layout">): Point<"layout"> {
  return { x: centre(box).x, y: bottom(box) - 2 };
}

/** Its name is the whole label, and its box that of the words that matched, on the first of their lines. */
export function describeMatch({ view }: Context, match: Match): ElementInfo {
  const { box: first } = match.words[0] as Word;
  const { box } = labelOf(match.words.filter((word) => centre(word.box).y < first.y + first.height));
  return withTextsCut<ElementInfo>({
    ref: "",
    role: "label",
    name: match.label.text,
    window: match.page.window?.id ?? "",
    states: [],
    bounds: imageRect(view, box),
    point: imagePoint(view, pointOn(box)),
    placement: "estimated",
    visibility: isCutOff(match) ? "clipped" : "visible",
    source: "pixels",
  });
}

export function describeMatches(context: Context, matches: readonly Match[]): ElementInfo[] {
  return matches.slice(0, maxCandidates).map((match) => describeMatch(context, match));
}

/** Says what was read in vain, and offers what may be a misreading of it. */
export function notInPixels(context: Context, { pages, failures }: Pages, query: TextQuery): TruepointError {
  if (failures[0]) return failures[0];
  const wording = new Wording(query.words ?? "");
  const near = pages.flatMap((page) =>
    page.rows.flat().flatMap(({ words }) => (wording.nearestIn(new Flow([words])) ? matchOf(page, words) : [])),
  );
  const lines = pages.reduce((sum, { rows }) => sum + rows.length, 0);
  return new TruepointError("no_match", `Nothing that was read from the picture matches ${query.source}.`, {
    fix: `${near.length > 0 ? "A candidate may be it, misread: check with `zoom`, and use its point. " : ""}\`read window\` gives all that was read, which is only what is in view.`,
    condition: `${query.source} exists`,
    lastObserved: `No match in ${lines} lines of text.`,
    candidates: describeMatches(context, near),
  });
}
