import type { WaitResult } from "../contract/element-results.js";
import { TruepointError } from "../contract/errors.js";
import type { Request } from "../contract/operations.js";
import { defaultTimeoutMs } from "../contract/options.js";
import { type ElementTarget, formatTarget, parseTarget } from "../contract/target.js";
import { textOf } from "../targeting/content.js";
import { match } from "../targeting/match.js";
import { fold, isShown, statesOf, those } from "../targeting/naming.js";
import type { Placed } from "../targeting/placed.js";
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
  const waitMs = request.timeoutMs ?? defaultTimeoutMs;
  const probe = (context: Context): Promise<Placed | null | Unmet> =>
    request.until === "gone" ? noneLeft(context, target, request) : oneThatIs(context, target, request);

  const [placed, context] = await until(first, request, waitMs, probe).catch((error: unknown) => {
    if (!(error instanceof TruepointError) || !["no_match", "timeout"].includes(error.kind)) throw error;
    const saying = request.text === undefined ? "" : ` with the text ${JSON.stringify(request.text)}`;
    const subject = `${formatTarget(target)}${saying}`;
    throw new TruepointError("timeout", `${subject} was not ${request.until} after ${waitMs} ms.`, {
      ...error.toJSON(),
      condition: `${subject} is ${request.until}`,
      lastObserved: error.lastObserved ?? error.message,
    });
  });
  const element = placed && (await describeElement(context, placed, false));
  return { element, waitedMs: Math.round(performance.now() - started) };
}

function unmet(context: Context, lastObserved: string, seen: Placed[]): Unmet {
  return new Unmet(async () => {
    const fix = "Do first whatever brings that about, or allow a longer timeout.";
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

/** What is behind a dialog, or in an app that does not answer, has not gone. */
async function noneLeft(context: Context, target: ElementTarget, request: Wait): Promise<null | Unmet> {
  const { sight, services } = context;
  let matches: Placed[];
  if (target.form === "ref") {
    matches = await resolveRef(context, target.ref, request).then(Array.of<Placed>, (error: unknown) => {
      if (error instanceof TruepointError && error.kind === "stale_ref" && services.refs.knows(target.ref)) return [];
      throw error;
    });
  } else {
    const surfaces = permitted(sight, await surfacesIn(sight, request));
    const { nodes, unresponsive, treeless, warnings } = await readSurfaces(sight, surfaces, "all");
    if (treeless && isScoped(request)) throw treeless;
    if (unresponsive.length > 0) return unmet(context, `${unresponsive.join(", ")} did not answer.`, []);
    const twin = warnings.find(({ kind }) => kind === "ambiguous_window");
    if (twin) return unmet(context, twin.message, []);
    matches = await match(nodes, target, false);
  }
  const left = await those(matches, async (placed) => (await faultOf(placed, request)) === null);
  return left.length === 0 ? null : unmet(context, "It is still there.", left);
}
