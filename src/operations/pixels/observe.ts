import { TruepointError } from "../../contract/errors.js";
import { limits } from "../../contract/limits.js";
import type { Scope } from "../../contract/options.js";
import type { ElementInfo, Warning } from "../../contract/results/common.js";
import type { ReadResult } from "../../contract/results/elements.js";
import type { Target } from "../../contract/target.js";
import { extentOf, listed } from "../../desktops/scene.js";
import { intersect } from "../../geometry/rect.js";
import { imageRect } from "../../geometry/view.js";
import { Outdated } from "../../policy/outdated.js";
import { Wording } from "../../targeting/pixels/wording.js";
import type { Found } from "../../targeting/query/search.js";
import type { Element } from "../../targeting/tree/element.js";
import { boxInWindow } from "../../targeting/tree/in-view.js";
import type { Context } from "../context.js";
import { describeElement, startOf, withTextsCut } from "../targets/describe.js";
import { matchesOf } from "../targets/resolve.js";
import { Unmet, untilSent } from "../targets/waiting.js";
import type { FromPixels } from "./or-pixels.js";
import { type Page, readPage } from "./read-page.js";
import { describeMatch, holdersIn, matchesIn, notInPixels, readPages, textQueryOf } from "./search.js";

type Matches = Pick<Found, "matches" | "gaps"> & { drawn: ElementInfo[] };

/** For `find` and `extract`: the matches in the trees, and those in the windows that have none. */
export function allMatchesOf(
  first: Context,
  target: Target,
  scope: Scope,
  readAlso: Parameters<typeof matchesOf>[3],
): Promise<Matches & { context: Context }> {
  return untilSent(first, async (context) => {
    const inTrees = (): Promise<Found> => matchesOf(context, target, scope, readAlso);
    return { ...(await withPixelMatches(context, target, scope, inTrees)), context };
  });
}

async function withPixelMatches(
  context: Context,
  target: Target,
  scope: Scope,
  inTrees: () => Promise<Found>,
): Promise<Matches> {
  const query = textQueryOf(target);
  const searching = inTrees();
  await Promise.allSettled([searching]);
  const read = query?.words ? await readPages(context, scope) : null;
  if (!query?.words || !read) return { ...(await searching), drawn: [] };
  const moved = read.failures.find((failure) => failure instanceof Outdated);
  if (moved) throw moved;
  const { matches, gaps } = await searching.catch((error: unknown) => {
    if (!(error instanceof TruepointError) || error.kind !== "accessibility_not_enabled") throw error;
    if (read.failures[0]) throw read.failures[0];
    return { matches: [], gaps: [] };
  });
  // A count means the same as it does for an act, which goes by the trees first.
  const drawn = query.nth !== null && matches.length > 0 ? [] : matchesIn(read.pages, { ...query, words: query.words });
  return {
    matches,
    gaps: gaps.filter(({ kind, window }) => kind !== "no_tree" || !read.windows.includes(window)),
    // A popover may lie over a canvas.
    drawn: drawn
      .filter(({ page, label }) => !page.isPartial || !matches.some(({ box }) => box && intersect(box, label.box)))
      .map((match) => describeMatch(context, match)),
  };
}

/** A picture has nothing between a line and its window, so the text is that of the whole window that shows the words. */
export const readFromPixels: FromPixels<ReadResult> = (query) => (context, read) => {
  const { words, nth } = query;
  const matches = words === null ? [] : matchesIn(read.pages, { ...query, words });
  const all = words === null ? read.pages : [...new Set(matches.map(({ page }) => page))];
  const pages = words === null && nth !== null ? all.slice(nth - 1, nth) : all;
  const [page] = pages;
  if (!page) return new Unmet(() => notInPixels(context, read, query));
  if (pages.length > 1) {
    throw new TruepointError("ambiguous_target", `${pages.length} windows match ${query.source}.`, {
      fix: "Narrow the search to an app or a window.",
      lastObserved: listed(pages.flatMap(({ window }) => window ?? [])),
    });
  }
  return resultOf(page, matches[0] ? describeMatch(context, matches[0]) : describePage(context, page));
};

/** Null where it cannot be read: the engine is not installed, or no place on the screen is known. */
export async function readCanvas(context: Context, canvas: Element): Promise<ReadResult | null> {
  const box = await boxInWindow(canvas);
  if (!box || context.cache.scene.placeless || !(await context.services.textReader.isInstalled())) return null;
  const page = await readPage(context, canvas.frame.window, { only: [box] });
  return resultOf(page, await describeElement(context, canvas, true));
}

/** For a result that leaves out what these canvases show. */
export async function canvasWarnings({ services, cache }: Context, canvases: readonly Element[]): Promise<Warning[]> {
  const [first] = canvases;
  if (!first) return [];
  const canRead = !cache.scene.placeless && (await services.textReader.isInstalled());
  const way = canRead ? `\`read ${await services.refs.of(first)}\` reads it from pixels` : "a screenshot shows it";
  return [{ kind: "unreadable_part", message: `The text on a canvas was not read: ${way}.` }];
}

function resultOf(page: Page, element: ElementInfo): ReadResult {
  const text = startOf(page.text, limits.readCharacters);
  const message = "A part of the window is covered or off the screen, and was not read.";
  const warnings: Warning[] = page.hidden.length > 0 ? [{ kind: "unreadable_part", message }] : [];
  return { element, text, source: "pixels", truncated: text !== page.text || warnings.length > 0, warnings };
}

/** `text` is more that the same window has to show. */
export function shownInPixels(text: string | undefined): FromPixels<ElementInfo> {
  return (query) => {
    const words = query.words ?? text;
    if (words === undefined) return null;
    return (context, read) => {
      const pages = read.pages.filter((page) => text === undefined || holdersIn(page, new Wording(text)).length > 0);
      const [match] = matchesIn(pages, { ...query, words });
      return match ? describeMatch(context, match) : new Unmet(() => notInPixels(context, read, { ...query, words }));
    };
  };
}

function describePage({ view, cache }: Context, { window, isTerminal, hidden }: Page): ElementInfo {
  return withTextsCut<ElementInfo>({
    ref: "",
    role: isTerminal ? "terminal" : "window",
    name: window?.title ?? "",
    window: window?.id ?? "",
    states: [],
    bounds: imageRect(view, window && !view.placeless ? window.content : extentOf(cache.scene)),
    point: null,
    placement: "estimated",
    visibility: hidden.length > 0 ? "clipped" : "visible",
    source: "pixels",
  });
}
