import { filterAsync } from "../../base/async.js";
import { normalize } from "../../base/spelling.js";
import { TruepointError } from "../../contract/errors.js";
import type { Request } from "../../contract/operations.js";
import type { ElementInfo, Warning } from "../../contract/results/common.js";
import type { WaitResult } from "../../contract/results/elements.js";
import { type ElementTarget, formatTarget, parseTarget } from "../../contract/target.js";
import { isTerminal } from "../../desktops/apps/terminals.js";
import { gapReport } from "../../targeting/query/gaps.js";
import { match } from "../../targeting/query/match.js";
import { isScoped, permitted, surfacesIn } from "../../targeting/query/scope.js";
import { searchScreenFirst } from "../../targeting/query/screen-first.js";
import { readSurfaces } from "../../targeting/query/search.js";
import { soughtBy } from "../../targeting/query/sought.js";
import { StaleRef } from "../../targeting/refs/refs.js";
import { textOf } from "../../targeting/tree/content.js";
import { Element } from "../../targeting/tree/element.js";
import { isShown, statesOf } from "../../targeting/tree/naming.js";
import type { Context } from "../context.js";
import { GoneFromPixels } from "../pixels/gone.js";
import { shownInPixels } from "../pixels/observe.js";
import { treeOrPixels } from "../pixels/or-pixels.js";
import { describeElement } from "../targets/describe.js";
import { describeCandidates, matchesOf, noMatch, resolveRef } from "../targets/resolve.js";
import { Unmet, until } from "../targets/waiting.js";

type Wait = Request<"wait">;

/** How much of a wrong text an error quotes. */
const quotedLength = 200;

export async function wait(first: Context, request: Wait): Promise<WaitResult> {
  const started = performance.now();
  const target = parseTarget(request.target) as ElementTarget;
  const waitMs = first.services.progress.timeoutMs;
  const goneFromPixels = new GoneFromPixels(target, request.text);
  // Pixels have no states.
  const fromPixels = request.until === "visible" ? shownInPixels(request.text) : null;
  const probe = (context: Context): Promise<Element | ElementInfo | Warning[] | Unmet> =>
    request.until === "gone"
      ? isGone(context, target, request, goneFromPixels)
      : treeOrPixels(context, target, request, () => findInState(context, target, request), fromPixels);

  const [seen, context] = await until(first, probe).catch((error: unknown) => {
    first.services.progress.check();
    if (!(error instanceof TruepointError) || !["no_match", "timeout"].includes(error.kind)) throw error;
    const saying = request.text === undefined ? "" : ` with the text ${JSON.stringify(request.text)}`;
    const subject = `${formatTarget(target)}${saying}`;
    throw new TruepointError("timeout", `${subject} was not ${request.until} after ${waitMs} ms.`, {
      ...error.toJSON(),
      condition: `${subject} is ${request.until}`,
      lastObserved: error.lastObserved ?? error.message,
    });
  });
  const element = Array.isArray(seen)
    ? null
    : seen instanceof Element
      ? await describeElement(context, seen, false)
      : seen;
  return { element, waitedMs: Math.round(performance.now() - started), warnings: Array.isArray(seen) ? seen : [] };
}

function unmet(
  context: Context,
  lastObserved: string,
  seen: Element[],
  fix = "Do first whatever brings that about, or allow a longer timeout.",
): Unmet {
  return new Unmet(async () => {
    return new TruepointError("timeout", "", {
      fix,
      lastObserved,
      candidates: await describeCandidates(context, seen),
    });
  });
}

async function findInState(context: Context, target: ElementTarget, request: Wait): Promise<Element | Unmet> {
  const inView = target.form === "query" ? await searchScreenFirst(context.cache, target, request, false) : null;
  const [met] = await filterAsync(inView?.matches ?? [], async (each) => (await mismatchOf(each, request)) === null);
  if (met) return met;
  const found = inView?.extent === "whole" ? inView : await matchesOf(context, target, request);
  const { matches } = found;
  if (matches.length === 0 && target.form === "query") return new Unmet(() => noMatch(context, target, found));
  const mismatches = await Promise.all(matches.map((element) => mismatchOf(element, request)));
  const subject = matches.length === 1 ? "It" : `The first of ${matches.length} matches`;
  return matches[mismatches.indexOf(null)] ?? unmet(context, `${subject} ${mismatches[0]}.`, matches);
}

async function mismatchOf(element: Element, { until: state, text }: Wait): Promise<string | null> {
  if (!(await isShown(element))) return "is hidden";
  const states = await statesOf(element);
  if (state === "enabled" && states.includes("disabled")) return "is disabled";
  if ((state === "focused" || state === "checked") && !states.includes(state)) return `is not ${state}`;
  if (text === undefined) return null;
  const said = await textOf(element);
  return normalize(said).includes(normalize(text)) ? null : `says ${JSON.stringify(said.slice(0, quotedLength))}`;
}

/**
 * Something has gone only after a look that left out nothing in which it could be. What is behind a dialog has not gone.
 * Gives a warning for each terminal and canvas that was not read.
 */
async function isGone(
  context: Context,
  target: ElementTarget,
  request: Wait,
  fromPixels: GoneFromPixels,
): Promise<Warning[] | Unmet> {
  const { cache } = context;
  const stillThere = (matches: Element[]): Promise<Element[]> =>
    filterAsync(matches, async (element) => (await mismatchOf(element, request)) === null);
  if (target.form === "ref") {
    const matches = await resolveRef(context, target.ref, request).then(Array.of<Element>, (error: unknown) => {
      if (error instanceof StaleRef && error.hasGone) return [];
      throw error;
    });
    const left = await stillThere(matches);
    return left.length === 0 ? [] : unmet(context, "It is still there.", left);
  }

  const surfaces = permitted(cache, await surfacesIn(cache, request));
  const derive = async (nodes: Element[]): Promise<Element[]> => stillThere(await match(nodes, target, false));
  const inTrees = await readSurfaces(cache, surfaces, {
    modalPolicy: "all",
    query: target,
    derive,
    sought: soughtBy(target, false),
  });
  if (inTrees.result.length > 0) return unmet(context, "It is still there.", inTrees.result);
  const cleared = await fromPixels.judge(context, request);
  if (cleared instanceof Unmet) return cleared;
  const gaps = inTrees.gaps.filter(({ kind, window }) => kind !== "no_tree" || !cleared.includes(window));
  if (inTrees.treeless && gaps.length > 0 && isScoped(request)) throw inTrees.treeless;
  const unread = gaps.filter(({ kind, window }) => kind !== "no_tree" || !isTerminal(window));
  if (unread.length === 0) return [...gapReport(gaps).warnings, ...(await fromPixels.unread(context, request))];
  const fix = "It may be in what could not be read. Narrow the search to its app or window, or give its role.";
  return unmet(context, [...new Set(unread.map(({ message }) => message))].join(" "), [], fix);
}
