import { mapAsync } from "../../base/async.js";
import type { FindResult } from "../../contract/results/elements.js";
import type { Request } from "../../contract/operations.js";
import { parseTarget } from "../../contract/target.js";
import type { Element } from "../../targeting/tree/element.js";
import { nameOf } from "../../targeting/tree/naming.js";
import type { Context } from "../context.js";
import { describeElement, searchedList } from "../targets/describe.js";
import { matchesOf } from "../targets/resolve.js";

export async function find(context: Context, request: Request<"find">): Promise<FindResult> {
  const readFacts = (matches: Element[]): Promise<unknown> =>
    mapAsync(matches.slice(0, request.limit), (element) => Promise.all([element.node.states(), nameOf(element)]));
  const { matches, gaps } = await matchesOf(context, parseTarget(request.target), request, readFacts);
  const kept = matches.slice(0, request.limit);
  await context.services.refs.number(kept);
  const elements = await mapAsync(kept, (element) => describeElement(context, element, request.detail === "rich"));
  return searchedList("elements", elements, matches.length, gaps);
}
