import type { MonitorsResult } from "../../contract/results/observe.js";
import { imageRect } from "../../geometry/view.js";
import type { Context } from "../context.js";
import { list } from "../targets/describe.js";

export function monitors({ cache, view }: Context): MonitorsResult {
  return list(
    "monitors",
    cache.scene.monitors.map(({ name, bounds, scale, transform }) => {
      return { name, bounds: imageRect(view, bounds), scale, transform };
    }),
  );
}
