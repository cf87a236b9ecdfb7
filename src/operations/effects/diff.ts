import { isDeepStrictEqual } from "node:util";
import { limits } from "../../contract/limits.js";
import type { Scope } from "../../contract/options.js";
import type { ElementInfo } from "../../contract/results/common.js";
import type { Change, Diff } from "../../contract/results/elements.js";
import { isPermitted } from "../../policy/access.js";
import { gapReport, isPartial } from "../../targeting/query/gaps.js";
import { surfacesIn } from "../../targeting/query/scope.js";
import { type Contents, type ModalPolicy, readSurfaces } from "../../targeting/query/search.js";
import type { Element } from "../../targeting/tree/element.js";
import { type Branch, flatten, outlineOf } from "../../targeting/tree/outline.js";
import type { Context } from "../context.js";
import { describeElement, withTextsCut } from "../targets/describe.js";

/** The controls and texts of a scope at one moment. */
export interface Baseline {
  readonly elements: ElementInfo[];
  readonly complete: boolean;
  /** Whether some of what is out of view was left unread. */
  readonly inViewOnly: boolean;
  readonly unresponsive: string[];
  /** The ids of the windows that could not be read at all. */
  readonly unread: string[];
}

/** What a scope shows now. An act may have closed all that it named, or opened a dialog beside its window. */
export async function contentsAfter(
  { cache }: Context,
  scope: Scope,
  modalPolicy: ModalPolicy,
  derive: (nodes: Element[]) => Promise<Branch[]>,
): Promise<Contents & { result: Branch[] }> {
  const named = await surfacesIn(cache, scope);
  const beside = cache.windows.filter(
    ({ pid, visible }) => visible && named.some((each) => each.kind === "window" && pid !== null && each.pid === pid),
  );
  const surfaces = [...new Set([...beside, ...named])].filter(isPermitted);
  return readSurfaces(cache, surfaces, { modalPolicy, derive, extent: "screen" });
}

export async function baselineOf(context: Context, scope: Scope): Promise<Baseline> {
  const { result, gaps, extent } = await contentsAfter(context, scope, "all", (nodes) => outlineOf(nodes, "texts"));
  const { partial, unresponsive } = gapReport(gaps);
  const all = flatten(result).map(({ element }) => element);
  const kept = all.slice(0, limits.listItems);
  await context.services.refs.number(kept);
  const elements = await Promise.all(
    kept.map(async (element) => {
      const info = await describeElement(context, element, false);
      const words = info.name ? "" : await element.toolkit.looseText(element);
      return words ? withTextsCut({ ...info, value: words }) : info;
    }),
  );
  const unread = gaps.flatMap((gap) =>
    isPartial(gap) && !gap.element && gap.kind !== "still_changing" ? gap.window.id : [],
  );
  return {
    elements,
    unread,
    complete: !partial && kept.length === all.length,
    inViewOnly: extent !== "whole",
    unresponsive,
  };
}

const factsOf = ({ name, value, states }: ElementInfo): Change["before"] => ({
  name,
  states,
  ...(value !== undefined && { value }),
});
const looksOf = (info: ElementInfo): string => JSON.stringify([info.window, info.role, factsOf(info)]);

/** `unless` takes one of its like out of the count, since a control that was only built anew has not changed. */
function unmatched(elements: ElementInfo[], unless: ElementInfo[]): ElementInfo[] {
  const counts = new Map<string, number>();
  for (const looks of unless.map(looksOf)) counts.set(looks, (counts.get(looks) ?? 0) + 1);
  return elements.filter((info) => {
    const left = counts.get(looksOf(info)) ?? 0;
    counts.set(looksOf(info), left - 1);
    return left <= 0;
  });
}

export function diffOf(before: Baseline, after: Baseline): Diff {
  const [earlier, later] = [before, after].map(({ elements }) => new Map(elements.map((each) => [each.ref, each])));
  // What is out of view in one, and missing from the other, may only have been left unread.
  const isNew = ({ ref, window, visibility }: ElementInfo, known: typeof earlier, other: Baseline): boolean =>
    !known?.has(ref) && !other.unread.includes(window) && !(other.inViewOnly && visibility === "offscreen");
  const fresh = after.elements.filter((info) => isNew(info, earlier, before));
  const gone = before.elements.filter((info) => isNew(info, later, after));
  const changes = after.elements.flatMap((info): Change[] => {
    const was = earlier?.get(info.ref);
    return was && !isDeepStrictEqual(factsOf(was), factsOf(info)) ? [{ element: info, before: factsOf(was) }] : [];
  });
  const [added, removed] = [unmatched(fresh, gone), unmatched(gone, fresh)];
  const lists = [added, removed, changes];
  return {
    added: added.slice(0, limits.changes),
    removed: removed.slice(0, limits.changes),
    changed: changes.slice(0, limits.changes),
    total: lists.reduce((sum, { length }) => sum + length, 0),
    truncated: !before.complete || !after.complete || lists.some(({ length }) => length > limits.changes),
    unresponsive: [...new Set([...before.unresponsive, ...after.unresponsive])],
  };
}
