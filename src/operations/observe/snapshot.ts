import type { SnapshotNode, SnapshotResult } from "../../contract/results/elements.js";
import type { Request } from "../../contract/operations.js";
import { controlRoles, rowRoles } from "../../contract/roles.js";
import { parseTarget } from "../../contract/target.js";
import { underMenus } from "../../targeting/placement/under-menus.js";
import { exposure } from "../../targeting/placement/visibility.js";
import { gapReport } from "../../targeting/query/gaps.js";
import { type Contents, readScope, readWithin } from "../../targeting/query/search.js";
import type { Element } from "../../targeting/tree/element.js";
import { type Branch, flatten, isOperable, outlineOf } from "../../targeting/tree/outline.js";
import { scrollOf } from "../../targeting/tree/scroll-position.js";
import { seenOutline } from "../../targeting/tree/seen.js";
import type { Context } from "../context.js";
import { asText, describeElement, withTextsCut } from "../targets/describe.js";
import { resolveElement } from "../targets/resolve.js";
import { untilSent } from "../targets/waiting.js";

type Caps = Pick<Request<"snapshot">, "maxDepth" | "maxNodes" | "all">;

export async function snapshot(first: Context, request: Request<"snapshot">): Promise<SnapshotResult> {
  const { target, all } = request;
  const derive = (nodes: Element[]): Promise<Branch[]> =>
    all ? outlineOf(nodes, "all") : seenOutline(nodes, target === undefined);
  if (target === undefined) {
    const contents = await readScope(first.cache, request, { derive, extent: all ? "whole" : "screen" });
    return snapshotOf(first, contents, request);
  }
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
  const elements = [...new Set(all.filter((branch) => kept.has(branch)).map(({ element }) => element))];
  const [covered] = await Promise.all([underMenus(elements), context.services.refs.number(elements)]);
  const hasMore = (element: Element): boolean =>
    gaps.some((gap) => gap.kind === "rows_out_of_view" && gap.element === element);

  async function describe({ element, children, words, folded }: Branch): Promise<SnapshotNode> {
    const [own, described] = await Promise.all([describeElement(context, element, false), describeAll(children)]);
    const info = covered.has(element) && own.point ? { ...own, visibility: "covered" as const, point: null } : own;
    if (words !== undefined) return { ...asText(info, words), children: described, childCount: children.length };
    const [scroll, unlisted, role] = await Promise.all([scrollOf(element), element.unlisted(), element.role()]);
    const childCount = unlisted ? await element.node.childCount() : children.length;
    const text = caps.all && !info.name ? await element.toolkit.looseText(element) : "";
    const saysSo = controlRoles.has(role) || rowRoles.has(role) || role === "menu";
    return withTextsCut({
      ...info,
      ...(text && { text }),
      ...(scroll && { scroll }),
      ...((folded || hasMore(element)) && { folded: true }),
      ...(!saysSo && !scroll && (await isOperable(element)) && { clickable: true }),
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

/** Controls come before texts and cells, what is on screen before what is not, and the upper levels first. */
async function withinCaps({ view }: Context, roots: Branch[], { maxDepth, maxNodes }: Caps): Promise<Set<Branch>> {
  const kept = new Set<Branch>();
  const isOnScreen = async (branch: Branch): Promise<boolean> =>
    roots.includes(branch) || (await exposure(branch.element, view.region)).visibility !== "offscreen";
  const isFrame = async (branch: Branch): Promise<boolean> =>
    (branch.children.length > 0 || (!branch.words && (await branch.element.role()) !== "cell")) && isOnScreen(branch);
  const passes = flatten(roots).length > maxNodes ? [isFrame, isOnScreen, null] : [null];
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
