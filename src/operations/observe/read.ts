import { filterAsync, mapAsync } from "../../base/async.js";
import { limits } from "../../contract/limits.js";
import type { Request } from "../../contract/operations.js";
import type { ReadResult } from "../../contract/results/elements.js";
import { parseTarget } from "../../contract/target.js";
import { gapReport } from "../../targeting/query/gaps.js";
import { readWithin } from "../../targeting/query/search.js";
import { textOf } from "../../targeting/tree/content.js";
import { Element } from "../../targeting/tree/element.js";
import { isCanvas, isLarge } from "../../targeting/tree/naming.js";
import type { Context } from "../context.js";
import { canvasWarnings, readCanvas, readFromPixels } from "../pixels/observe.js";
import { describeElement, startOf } from "../targets/describe.js";
import { resolveElement } from "../targets/resolve.js";
import { untilSent } from "../targets/waiting.js";
import { isTable, readRange, readRowsInView } from "./read-table.js";

export function read(first: Context, request: Request<"read">): Promise<ReadResult> {
  return untilSent(first, async (each) => {
    const fromPixels = request.range === undefined ? readFromPixels : null;
    const [element, context] = await resolveElement(each, parseTarget(request.target), request, "readable", fromPixels);
    if (!(element instanceof Element)) return element;
    if (request.range !== undefined) {
      const [info, cells] = await Promise.all([
        describeElement(context, element, true),
        readRange(element, request.range),
      ]);
      return { element: info, text: cells.rows.map((row) => row.join("\t")).join("\n"), ...cells, warnings: [] };
    }
    const drawn = (await isCanvas(element)) && (await readCanvas(context, element));
    if (drawn) return drawn;
    const { root, nodes, gaps } = await readWithin(element, (all) => mapAsync(all, textOf));
    const [info, whole] = await Promise.all([describeElement(context, root, true), textOf(root)]);
    const text = startOf(whole, limits.readCharacters);
    const { partial, warnings } = gapReport(gaps);
    const cells = (await isTable(root)) ? await readRowsInView(root) : null;
    return {
      element: info,
      text,
      ...cells,
      truncated: text !== whole || partial || cells?.truncated === true,
      warnings: [...warnings, ...(await canvasWarnings(context, await filterAsync(nodes.filter(isLarge), isCanvas)))],
    };
  });
}
