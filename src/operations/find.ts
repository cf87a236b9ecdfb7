import type { ExtractResult, FindResult, ReadResult } from "../contract/element-results.js";
import { limits } from "../contract/limits.js";
import type { Request } from "../contract/operations.js";
import type { Scope } from "../contract/options.js";
import { parseTarget, type Target } from "../contract/target.js";
import { textOf } from "../targeting/content.js";
import { gapReport } from "../targeting/gaps.js";
import { inBatches, nameOf } from "../targeting/naming.js";
import type { Placed } from "../targeting/placed.js";
import { type Found, gapsInside, readWithin, search } from "../targeting/search.js";
import type { Context } from "./context.js";
import { describeElement, searchedList } from "./describe.js";
import { aimInScope, pointOf, resolveElement, resolveRef } from "./resolve.js";
import { untilSent } from "./waiting.js";

export async function find(context: Context, request: Request<"find">): Promise<FindResult> {
  const readFacts = (matches: Placed[]): Promise<unknown> =>
    inBatches(matches.slice(0, request.limit), (placed) => Promise.all([placed.node.states(), nameOf(placed)]));
  const { matches, gaps } = await matchesOf(context, parseTarget(request.target), request, readFacts);
  const kept = matches.slice(0, request.limit);
  await context.services.refs.number(kept);
  const elements = await inBatches(kept, (placed) => describeElement(context, placed, request.detail === "rich"));
  return searchedList("elements", elements, matches.length, gaps);
}

export function read(first: Context, request: Request<"read">): Promise<ReadResult> {
  return untilSent(first, async (each) => {
    const [placed, context] = await resolveElement(each, parseTarget(request.target), request, "readable");
    const { root, gaps } = await readWithin(placed, (nodes) => inBatches(nodes, textOf));
    const [element, whole] = await Promise.all([describeElement(context, root, true), textOf(root)]);
    const text = startOf(whole, limits.readCharacters);
    const { partial, warnings } = gapReport(gaps);
    return { element, text, truncated: text !== whole || partial, warnings };
  });
}

export async function extract(context: Context, request: Request<"extract">): Promise<ExtractResult> {
  const readTexts = (matches: Placed[]): Promise<string[]> => inBatches(matches.slice(0, request.limit), textOf);
  const { matches, gaps } = await matchesOf(context, parseTarget(request.target), request, readTexts);
  const texts: string[] = [];
  let room: number = limits.readCharacters;
  for (const text of await readTexts(matches)) {
    if (room > 0) texts.push(startOf(text, room));
    room -= text.length;
  }
  const inside = await gapsInside(matches.slice(0, texts.length));
  const listed = searchedList("texts", texts, matches.length, [
    ...gaps,
    ...inside.filter(({ element }) => !gaps.some((gap) => gap.element === element)),
  ]);
  return { ...listed, truncated: listed.truncated || room < 0 };
}

/** Cut between characters. */
function startOf(text: string, length: number): string {
  return text.length > length ? text.slice(0, length).replace(/[\ud800-\udbff]$/, "") : text;
}

/** `readAlso` is as for `search`. */
export async function matchesOf(
  context: Context,
  target: Target,
  scope: Scope,
  readAlso?: (matches: Placed[]) => Promise<unknown>,
): Promise<Found> {
  if (target.form === "query") return search(context.sight, target, scope, false, readAlso);
  const placed =
    target.form === "ref"
      ? await resolveRef(context, target.ref, scope)
      : (await aimInScope(context, pointOf(context, target.pixel), scope)).element;
  const matches = placed ? [placed] : [];
  return { matches, nodes: matches, gaps: [], treeless: null };
}
