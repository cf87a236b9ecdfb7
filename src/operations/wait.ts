import type { WaitResult } from "../contract/element-results.js";
import { TruepointError } from "../contract/errors.js";
import type { Request } from "../contract/operations.js";
import type { Warning } from "../contract/results.js";
import { type ElementTarget, formatTarget, parseTarget } from "../contract/target.js";
import { isTerminal } from "../desktops/terminals.js";
import { textOf } from "../targeting/content.js";
import { gapReport } from "../targeting/gaps.js";
import { match } from "../targeting/match.js";
import { fold, isShown, statesOf, those } from "../targeting/naming.js";
import type { Placed } from "../targeting/placed.js";
import { StaleRef } from "../targeting/refs.js";
import { isScoped, permitted, surfacesIn } from "../targeting/scope.js";
import { readSurfaces } from "../targeting/search.js";
import type { Context } from "./context.js";
import { describeElement } from "./describe.js";
import { matchesOf } from "./find.js";
import { describeCandidates, noMatch, resolveRef } from "./resolve.js";
import { Unmet, until } from "./waiting.js";

type Wait = Request<"wait">;

/** How much of a wrong text an error quotes. */
const quotedLength = 200;

export async function wait(first: Context, request: Wait): Promise<WaitResult> {
  const started = performance.now();
  const target = parseTarget(request.target) as ElementTarget;
  const waitMs = first.services.progress.timeoutMs;
  const probe = (context: Context): Promise<Placed | Warning[] | Unmet> =>
    request.until === "gone" ? noneLeft(context, target, request) : oneThatIs(context, target, request);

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
  const element = Array.isArray(seen) ? null : await describeElement(context, seen, false);
  return { element, waitedMs: Math.round(performance.now() - started), warnings: Array.isArray(seen) ? seen : [] };
}

function unmet(
  context: Context,
  lastObserved: string,
  seen: Placed[],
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

async function oneThatIs(context: Context, target: ElementTarget, request: Wait): Promise<Placed | Unmet> {
  const found = await matchesOf(context, target, request);
  const { matches } = found;
  if (matches.length === 0 && target.form === "query") return new Unmet(() => noMatch(context, target, found));
  const faults = await Promise.all(matches.map((placed) => faultOf(placed, request)));
  const subject = matches.length === 1 ? "It" : `The first of ${matches.length} matches`;
  return matches[faults.indexOf(null)] ?? unmet(context, `${subject} ${faults[0]}.`, matches);
}

async function faultOf(placed: Placed, { until: state, text }: Wait): Promise<string | null> {
  if (!(await isShown(placed))) return "is hidden";
  const states = await statesOf(placed);
  if (state === "enabled" && states.includes("disabled")) return "is disabled";
  if ((state === "focused" || state === "checked") && !states.includes(state)) return `is not ${state}`;
  if (text === undefined) return null;
  const said = await textOf(placed);
  return fold(said).includes(fold(text)) ? null : `says ${JSON.stringify(said.slice(0, quotedLength))}`;
}

/**
 * Something has gone only after a look that left out nothing in which it could be. What is behind a dialog has not gone.
 * Gives a warning for each terminal, which has no controls to look among.
 */
async function noneLeft(context: Context, target: ElementTarget, request: Wait): Promise<Warning[] | Unmet> {
  const { sight } = context;
  const stillThere = (matches: Placed[]): Promise<Placed[]> =>
    those(matches, async (placed) => (await faultOf(placed, request)) === null);
  if (target.form === "ref") {
    const matches = await resolveRef(context, target.ref, request).then(Array.of<Placed>, (error: unknown) => {
      if (error instanceof StaleRef && error.hasGone) return [];
      throw error;
    });
    const left = await stillThere(matches);
    return left.length === 0 ? [] : unmet(context, "It is still there.", left);
  }

  const surfaces = permitted(sight, await surfacesIn(sight, request));
  const derive = async (nodes: Placed[]): Promise<Placed[]> => stillThere(await match(nodes, target, false));
  const { result: left, gaps, treeless } = await readSurfaces(sight, surfaces, { reach: "all", query: target, derive });
  if (treeless && isScoped(request)) throw treeless;
  if (left.length > 0) return unmet(context, "It is still there.", left);
  const unread = gaps.filter(({ kind, window }) => kind !== "no_tree" || !isTerminal(window));
  if (unread.length === 0) return gapReport(gaps).warnings;
  const fix = "It may be in what could not be read. Narrow the search to its app or window, or give its role.";
  return unmet(context, [...new Set(unread.map(({ message }) => message))].join(" "), [], fix);
}
