import type { Request, StepName } from "../../contract/operations.js";
import { isPoint } from "../../contract/target.js";
import { type Context, refreshContext } from "../context.js";
import { ElementHandle } from "../verbs/element-handle.js";
import { bringWithinReach } from "../verbs/states.js";
import { type DistantElement, OutOfView } from "./out-of-view.js";
import { reachRow } from "./reach-row.js";
import { scrollToWords } from "./scroll-to-words.js";

type Acting = Partial<Request<"click"> & Request<"drag">>;

/** Runs an act. If its named target is out of view, it scrolls there, and starts the act again. */
export async function scrollingFirst<Result>(
  first: Context,
  name: StepName,
  request: object,
  act: (context: Context) => Promise<Result>,
): Promise<Result> {
  const scrolledTo = new Set<string>();
  const toTarget = (target: string): boolean => needsPointer(name, request) && !scrolledTo.has(target);
  for (let context = first, toRow = true; ; context = await refreshContext(context), toRow = false) {
    try {
      return await act({ ...context, mayScroll: { toRow, toTarget } });
    } catch (error) {
      if (!(error instanceof OutOfView)) throw error;
      const { what } = error;
      if ("target" in what) scrolledTo.add(what.target);
      await ("lists" in what
        ? reachRow(context, what, (request as Acting).background ?? false)
        : reachElement(context, what));
    }
  }
}

async function reachElement(context: Context, { element, words }: DistantElement): Promise<void> {
  const handle = await ElementHandle.on({ ...context, cache: element.frame.cache }, element, false);
  await bringWithinReach(handle);
  if (words) await scrollToWords(handle, words);
}

function needsPointer(name: StepName, request: Acting): boolean {
  const { background, route, from = "", to = "", via = [] } = request;
  // Scrolling would put something else at a point of the drag.
  if (name === "drag") return ![from, to, ...via].some(isPoint);
  return ["click", "move", "down", "scroll"].includes(name) && !background && route !== "action";
}
