import type { Request, StepName } from "../../contract/operations.js";
import { isPoint } from "../../contract/target.js";
import { type Context, refreshContext } from "../context.js";
import { ScrolledAway } from "../targets/scrolled-away.js";
import { ElementHandle } from "./element-handle.js";
import { scrollToWords } from "./scroll-to-words.js";
import { bringWithinReach } from "./states.js";

/** Runs an act. A pointer act whose named target is out of view scrolls there, and starts again. */
export async function scrollingFirst<Result>(
  first: Context,
  name: StepName,
  request: object,
  act: (context: Context) => Promise<Result>,
): Promise<Result> {
  if (!mayScroll(name, request)) return act(first);
  const scrolledTo = new Set<string>();
  for (let context = first; ; context = await refreshContext(context)) {
    try {
      return await act({ ...context, scrolledTo });
    } catch (error) {
      if (!(error instanceof ScrolledAway)) throw error;
      scrolledTo.add(error.target);
      const handle = await ElementHandle.on({ ...context, cache: error.element.frame.cache }, error.element, false);
      await bringWithinReach(handle);
      if (error.words) await scrollToWords(handle, error.words);
    }
  }
}

function mayScroll(name: StepName, request: Partial<Request<"click"> & Request<"drag">>): boolean {
  const { background, route, from = "", to = "", via = [] } = request;
  // Scrolling would put something else at a point of the drag.
  if (name === "drag") return ![from, to, ...via].some(isPoint);
  return ["click", "move", "down", "scroll"].includes(name) && !background && route !== "action";
}
