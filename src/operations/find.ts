import type { ExtractResult, FindResult, ReadResult } from "../contract/element-results.js";
import { limits } from "../contract/limits.js";
import type { Request } from "../contract/operations.js";
import { defaultTimeoutMs, type Scope } from "../contract/options.js";
import { parseTarget, type Target } from "../contract/target.js";
import { textOf } from "../targeting/content.js";
import { inBatches } from "../targeting/naming.js";
import { type Found, search } from "../targeting/search.js";
import type { Context } from "./context.js";
import { describeElement, list } from "./describe.js";
import { aimInScope, resolveElement, resolveRef } from "./resolve.js";
import { placeOf } from "./views.js";

export async function find(context: Context, request: Request<"find">): Promise<FindResult> {
  const { matches, complete, unresponsive, warnings } = await matchesOf(context, parseTarget(request.target), request);
  const kept = matches.slice(0, request.limit);
  // The app answers while the refs are worked out.
  await Promise.all([context.services.refs.number(kept), inBatches(kept, ({ node }) => node.states())]);
  const elements = await inBatches(kept, (placed) => describeElement(context, placed, request.detail === "rich"));
  const listed = list("elements", elements, matches.length);
  return { ...listed, truncated: listed.truncated || !complete, unresponsive, warnings };
}

export async function read(first: Context, request: Request<"read">): Promise<ReadResult> {
  const waitMs = request.timeoutMs ?? defaultTimeoutMs;
  const [placed, context] = await resolveElement(first, parseTarget(request.target), request, "readable", waitMs);
  const [element, whole] = await Promise.all([describeElement(context, placed, true), textOf(placed)]);
  const text = startOf(whole, limits.readCharacters);
  return { element, text, truncated: text !== whole || (await placed.unlisted()) };
}

export async function extract(context: Context, request: Request<"extract">): Promise<ExtractResult> {
  const { matches, complete, unresponsive, warnings } = await matchesOf(context, parseTarget(request.target), request);
  const texts: string[] = [];
  let room: number = limits.readCharacters;
  for (const text of await Promise.all(matches.slice(0, request.limit).map(textOf))) {
    if (room > 0) texts.push(startOf(text, room));
    room -= text.length;
  }
  const listed = list("texts", texts, matches.length);
  return { ...listed, truncated: listed.truncated || !complete || room < 0, unresponsive, warnings };
}

/** Cut between characters. */
function startOf(text: string, length: number): string {
  return text.length > length ? text.slice(0, length).replace(/[\ud800-\udbff]$/, "") : text;
}

export async function matchesOf(context: Context, target: Target, scope: Scope): Promise<Found> {
  const { sight, view } = context;
  if (target.form === "query") return search(sight, target, scope, false);
  const placed =
    target.form === "ref"
      ? await resolveRef(context, target.ref, scope)
      : (await aimInScope(context, placeOf(sight.scene, view, target.pixel), scope)).element;
  const matches = placed ? [placed] : [];
  return { matches, nodes: matches, complete: true, unresponsive: [], warnings: [], treeless: null };
}
