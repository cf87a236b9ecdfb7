import { asTruepointError } from "../../contract/errors.js";
import type { Scope } from "../../contract/options.js";
import { lastStep, type Target } from "../../contract/target.js";
import { isExactly } from "../../targeting/query/match.js";
import type { Element } from "../../targeting/tree/element.js";
import type { Context } from "../context.js";
import { asUnmet, Unmet } from "../targets/waiting.js";
import { type Pages, readPages, type TextQuery, textQueryOf } from "./search.js";

/** How an operation answers from pixels. Null where it has no use for this query. */
export type FromPixels<Answer> = (
  query: TextQuery,
) => ((context: Context, read: Pages, scope: Scope) => Promise<Answer | Unmet> | Answer | Unmet) | null;

/**
 * One look for a target: in the trees, and then in the windows that have none. A picture costs far more than a tree, so
 * it is read only if the trees have no match, or only a part of a text in a window without the focus.
 */
export async function treeOrPixels<Answer>(
  context: Context,
  target: Target,
  scope: Scope,
  inTrees: () => Promise<Element | Unmet>,
  fromPixels: FromPixels<Answer> | null,
): Promise<Element | Answer | Unmet> {
  const query = textQueryOf(target);
  const answer = query && fromPixels?.(query);
  if (!answer) return inTrees();
  const inTree = await inTrees().catch(asUnmet);
  if (!(inTree instanceof Unmet) && (await isBeyondDoubt(inTree, target))) return inTree;
  const read = await readPages(context, scope);
  if (!read) return inTree;
  const inPixels = await answer(context, read, scope);
  if (!(inPixels instanceof Unmet)) return inPixels;
  if (!(inTree instanceof Unmet)) return inTree;
  return new Unmet(async () => {
    const failure = asTruepointError(await inTree.failure());
    const isAboutTrees = failure.kind === "timeout" || !read.windows.some(({ focused }) => focused);
    return isAboutTrees && failure.kind !== "accessibility_not_enabled" ? failure : inPixels.failure();
  });
}

async function isBeyondDoubt(element: Element, target: Target): Promise<boolean> {
  if (target.form !== "query" || lastStep(target).words === null) return true;
  return element.frame.window.focused || isExactly(element, target);
}
