import type { SnapshotNode, SnapshotResult } from "../../contract/results/elements.js";
import type { Request } from "../../contract/operations.js";
import { parseTarget } from "../../contract/target.js";
import { exposure } from "../../targeting/placement/visibility.js";
import { gapReport } from "../../targeting/query/gaps.js";
import { type Contents, readScope, readWithin } from "../../targeting/query/search.js";
import type { Element } from "../../targeting/tree/element.js";
import { type Branch, flatten, outlineOf } from "../../targeting/tree/outline.js";
import { scrollOf } from "../../targeting/tree/scroll-position.js";
import type { Context } from "../context.js";
import { describeElement, withTextsCut } from "../targets/describe.js";
import { resolveElement } from "../targets/resolve.js";
import { untilSent } from "../targets/waiting.js";

type Caps = Pick<Request<"snapshot">, "maxDepth" | "maxNodes" | "all">;

export async function snapshot(first: Context, request: Request<"snapshot">): Promise<SnapshotResult> {
  const derive = (nodes: Element[]): Promise<Branch[]> => outlineOf(nodes, request.all ? "all" : "controls");
  const { target } = request;
  if (target === undefined) return snapshotOf(first, await readScope(first.cache, request, { derive }), request);
  return untilSent(first, async (each) => {
    const [root, context] = await resolveElement(each, parseTarget(target), request, "readable");
    return snapshotOf(context, await readWithin(root, derive), request);
  });
}

export async function snapshotOf(
  context: Context,
  { gaps, result: roots }: Contents & { result: Branch[] },
  caps: Caps,
): Promise<SnapshotResult> {
  const kept = await withinCaps(context, roots, caps);
  const all = flatten(roots);
  await context.services.refs.number(all.filter((branch) => kept.has(branch)).map(({ element }) => element));

  async function describe({ element, children }: Branch): Promise<SnapshotNode> {
    const [info, scroll, described, unlisted] = await Promise.all([
      describeElement(context, element, false),
      scrollOf(element),
      describeAll(children),
      element.unlisted(),
    ]);
    const childCount = unlisted ? await element.node.childCount() : children.length;
    const text = caps.all && !info.name ? await element.toolkit.looseText(element) : "";
    return withTextsCut({
      ...info,
      ...(text && { text }),
      ...(scroll && { scroll }),
      children: described,
      // A count of 2^31 or more arrives as a negative number.
      childCount: childCount >>> 0,
    });
  }
  const describeAll = (branches: Branch[]): Promise<SnapshotNode[]> =>
    Promise.all(branches.filter((branch) => kept.has(branch)).map(describe));

  const total = all.length;
  const { partial, ...searched } = gapReport(gaps);
  return { nodes: await describeAll(roots), total, truncated: kept.size < total || partial, ...searched };
}

/** What is on screen comes before what is not, and within each the upper levels come first. */
async function withinCaps({ view }: Context, roots: Branch[], { maxDepth, maxNodes }: Caps): Promise<Set<Branch>> {
  const kept = new Set<Branch>();
  const isOnScreen = async (branch: Branch): Promise<boolean> =>
    roots.includes(branch) || (await exposure(branch.element, view.region)).visibility !== "offscreen";
  const passes = flatten(roots).length > maxNodes ? [isOnScreen, null] : [null];
  for (const admits of passes) {
    for (let level = roots, depth = 0; level.length > 0 && depth <= maxDepth; depth++) {
      const admitted = admits && (await Promise.all(level.map(admits)));
      for (const [index, branch] of level.entries()) {
        if (kept.size < maxNodes && (admitted?.[index] ?? true)) kept.add(branch);
      }
      level = level.flatMap((branch) => (kept.has(branch) ? branch.children : []));
    }
  }
  return kept;
}
