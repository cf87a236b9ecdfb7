import type { Legend } from "../contract/element-results.js";
import { TruepointError } from "../contract/errors.js";
import { limits } from "../contract/limits.js";
import { controlRoles } from "../contract/roles.js";
import { imageRect } from "../geometry/view.js";
import type { Mark } from "../imaging/marks.js";
import { isPermitted } from "../policy/access.js";
import { those } from "../targeting/naming.js";
import { type Branch, isOperable, outlineOf } from "../targeting/outline.js";
import type { Placed } from "../targeting/placed.js";
import { readSurfaces } from "../targeting/search.js";
import { exposure } from "../targeting/visibility.js";
import type { Context } from "./context.js";
import { describeElement, list, searchedList } from "./describe.js";
import { flatten } from "./snapshot.js";

/** The controls that show in a view. A desktop without accessibility still gets its picture, with a warning. */
export async function annotations(context: Context): Promise<{ legend: Legend; marks: Mark[] }> {
  try {
    return await markControls(context);
  } catch (error) {
    if (!(error instanceof TruepointError) || error.kind !== "accessibility_not_enabled") throw error;
    const warnings = [{ kind: "no_tree", message: `${error.message} ${error.fix}` }];
    return { legend: { ...list("elements", []), unresponsive: [], warnings }, marks: [] };
  }
}

async function markControls(context: Context): Promise<{ legend: Legend; marks: Mark[] }> {
  const { sight, view, services } = context;
  const windows = sight.windows.filter((window) => window.visible && isPermitted(window));
  const derive = (nodes: Placed[]): Promise<Branch[]> => outlineOf(nodes, "controls");
  const { result, gaps } = await readSurfaces(sight, windows, { reach: "unblocked", derive });
  const outlined = flatten(result).map(({ placed }) => placed);
  const shown = await those(
    outlined,
    async (each) => (await isOperable(each)) && !!(await exposure(each, view.region)).part,
  );

  // A table's cells give way to the buttons around it.
  const controls = new Set(await those(shown, async (placed) => controlRoles.has(await placed.role())));
  const chosen = new Set([...new Set([...controls, ...shown])].slice(0, limits.marks));
  const marked = shown.filter((placed) => chosen.has(placed));
  await services.refs.number(marked);
  const described = await Promise.all(
    marked.map(async (placed) => {
      const [element, { part }] = await Promise.all([
        describeElement(context, placed, false),
        exposure(placed, view.region),
      ]);
      return { element, mark: { label: element.ref.slice("@e".length), box: imageRect(view, part ?? view.region) } };
    }),
  );
  const elements = described.map(({ element }) => element);
  // Only what is in view is marked.
  const legend = searchedList(
    "elements",
    elements,
    shown.length,
    gaps.filter(({ kind }) => kind !== "rows_out_of_view"),
  );
  return { legend, marks: described.map(({ mark }) => mark) };
}
