import { mapAsync } from "../../base/async.js";
import type { FindResult } from "../../contract/results/elements.js";
import type { Request } from "../../contract/operations.js";
import { parseTarget } from "../../contract/target.js";
import type { Element } from "../../targeting/tree/element.js";
import { nameOf } from "../../targeting/tree/naming.js";
import type { Context } from "../context.js";
import { allMatchesOf } from "../pixels/observe.js";
import { describeElement, searchedList } from "../targets/describe.js";

export async function find(first: Context, request: Request<"find">): Promise<FindResult> {
  const readFacts = (matches: Element[]): Promise<unknown> =>
    mapAsync(matches.slice(0, request.limit), (element) => Promise.all([element.node.states(), nameOf(element)]));
  const { matches, drawn, gaps, context } = await allMatchesOf(first, parseTarget(request.target), request, readFacts);
  const kept = matches.slice(0, request.limit);
  await context.services.refs.number(kept);
  const elements = await mapAsync(kept, (element) => describeElement(context, element, request.detail === "rich"));
  return searchedList("elements", [...elements, ...drawn].slice(0, request.limit), matches.length + drawn.length, gaps);
}
