import type { Request } from "../contract/operations.js";
import type { FindResult } from "../contract/element-results.js";
import { parseTarget } from "../contract/target.js";
import { aimAtPoint } from "../targeting/aim.js";
import { type Found, requireInScope, search } from "../targeting/search.js";
import type { Context } from "./context.js";
import { describeElement, list } from "./describe.js";
import { placeOf } from "./views.js";

export async function find(context: Context, request: Request<"find">): Promise<FindResult> {
  const { matches, complete, unresponsive, warnings } = await matchesOf(context, request);
  const elements = await Promise.all(
    matches.slice(0, request.limit).map((placed) => describeElement(context, placed, request.detail === "rich")),
  );
  const listed = list("elements", elements, matches.length);
  return { ...listed, truncated: listed.truncated || !complete, unresponsive, warnings };
}

async function matchesOf({ services, sight, view }: Context, request: Request<"find">): Promise<Found> {
  const target = parseTarget(request.target);
  if (target.form === "query") return search(sight, target, request, false);
  const placed =
    target.form === "ref"
      ? await services.refs.resolve(sight, target.ref)
      : (await aimAtPoint(sight, placeOf(sight.scene, view, target.pixel))).element;
  if (placed) await requireInScope(sight, placed.frame.window, request);
  return { matches: placed ? [placed] : [], complete: true, unresponsive: [], warnings: [] };
}
