import { filterAsync } from "../../base/async.js";
import { TruepointError } from "../../contract/errors.js";
import { limits } from "../../contract/limits.js";
import type { Warning } from "../../contract/results/common.js";
import type { Legend } from "../../contract/results/elements.js";
import { controlRoles } from "../../contract/roles.js";
import { imageRect } from "../../geometry/view.js";
import type { Mark } from "../../imaging/marks.js";
import { isPermitted } from "../../policy/access.js";
import { underMenus } from "../../targeting/placement/under-menus.js";
import { exposure } from "../../targeting/placement/visibility.js";
import { readSurfaces } from "../../targeting/query/search.js";
import type { Element } from "../../targeting/tree/element.js";
import { type Branch, flatten, isOperable } from "../../targeting/tree/outline.js";
import { seenOutline } from "../../targeting/tree/seen.js";
import type { Context } from "../context.js";
import { describeElement, list, searchedList } from "../targets/describe.js";

/** The controls that show in a view. A desktop without accessibility still gets its picture, with a warning. */
export async function annotations(context: Context): Promise<{ legend: Legend; marks: Mark[] }> {
  const { placeless } = context.cache.scene;
  if (placeless) return unmarked({ kind: "unsupported", message: placeless.message });
  try {
    return await markControls(context);
  } catch (error) {
    if (!(error instanceof TruepointError) || error.kind !== "accessibility_not_enabled") throw error;
    return unmarked({ kind: "no_tree", message: `${error.message} ${error.fix}` });
  }
}

function unmarked(warning: Warning): { legend: Legend; marks: Mark[] } {
  return { legend: { ...list("elements", []), unresponsive: [], warnings: [warning] }, marks: [] };
}

async function markControls(context: Context): Promise<{ legend: Legend; marks: Mark[] }> {
  const { cache, view, services } = context;
  const windows = cache.windows.filter((window) => window.visible && isPermitted(window));
  const derive = (nodes: Element[]): Promise<Branch[]> => seenOutline(nodes, true);
  const { result, gaps } = await readSurfaces(cache, windows, { modalPolicy: "unblocked", derive, extent: "screen" });
  const branches = flatten(result);
  const covered = await underMenus(branches.map(({ element }) => element));
  const shown = await filterAsync(
    branches.flatMap(({ element, words }) => (words || covered.has(element) ? [] : element)),
    async (each) => (await isOperable(each)) && !!(await exposure(each, view.region)).part,
  );

  // A table's cells give way to the buttons around it.
  const controls = new Set(await filterAsync(shown, async (element) => controlRoles.has(await element.role())));
  const chosen = new Set([...new Set([...controls, ...shown])].slice(0, limits.marks));
  const marked = shown.filter((element) => chosen.has(element));
  await services.refs.number(marked);
  const described = await Promise.all(
    marked.map(async (element) => {
      const [info, { part }] = await Promise.all([
        describeElement(context, element, false),
        exposure(element, view.region),
      ]);
      return { info, mark: { label: info.ref.slice("@e".length), box: imageRect(view, part ?? view.region) } };
    }),
  );
  const elements = described.map(({ info }) => info);
  // Only what is in view is marked.
  const legend = searchedList(
    "elements",
    elements,
    shown.length,
    gaps.filter(({ kind }) => kind !== "rows_out_of_view"),
  );
  return { legend, marks: described.map(({ mark }) => mark) };
}
