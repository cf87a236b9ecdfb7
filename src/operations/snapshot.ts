import type { SnapshotNode, SnapshotResult } from "../contract/element-results.js";
import type { Request } from "../contract/operations.js";
import { parseTarget } from "../contract/target.js";
import { gapReport } from "../targeting/gaps.js";
import { type Branch, outlineOf, ownWords } from "../targeting/outline.js";
import type { Placed } from "../targeting/placed.js";
import { scrollOf } from "../targeting/scroll-position.js";
import { type Contents, readScope, readWithin } from "../targeting/search.js";
import { exposure } from "../targeting/visibility.js";
import type { Context } from "./context.js";
import { describeElement, withTextsCut } from "./describe.js";
import { resolveElement } from "./resolve.js";
import { untilSent } from "./waiting.js";

type Caps = Pick<Request<"snapshot">, "maxDepth" | "maxNodes" | "all">;

export async function snapshot(first: Context, request: Request<"snapshot">): Promise<SnapshotResult> {
  const derive = (nodes: Placed[]): Promise<Branch[]> => outlineOf(nodes, request.all ? "all" : "controls");
  const { target } = request;
  if (target === undefined) return snapshotOf(first, await readScope(first.sight, request, { derive }), request);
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
  await context.services.refs.number(all.filter((branch) => kept.has(branch)).map(({ placed }) => placed));

  async function describe({ placed, children }: Branch): Promise<SnapshotNode> {
    const [element, scroll, described, unlisted] = await Promise.all([
      describeElement(context, placed, false),
      scrollOf(placed),
      describeAll(children),
      placed.unlisted(),
    ]);
    const childCount = unlisted ? await placed.node.childCount() : children.length;
    const text = caps.all && !element.name && placed.frame.toolkit === "firefox" ? await ownWords(placed) : "";
    return withTextsCut({
      ...element,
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

export function flatten(branches: Branch[]): Branch[] {
  return branches.flatMap((branch) => [branch, ...flatten(branch.children)]);
}

/** What is on screen comes before what is not, and within each the upper levels come first. */
async function withinCaps({ view }: Context, roots: Branch[], { maxDepth, maxNodes }: Caps): Promise<Set<Branch>> {
  const kept = new Set<Branch>();
  const isOnScreen = async (branch: Branch): Promise<boolean> =>
    roots.includes(branch) || (await exposure(branch.placed, view.region)).visibility !== "offscreen";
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
