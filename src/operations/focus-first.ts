import { TruepointError } from "../contract/errors.js";
import { parseTarget } from "../contract/target.js";
import type { Surface } from "../desktops/desktop.js";
import { sameRect } from "../geometry/rect.js";
import type { Point } from "../geometry/spaces.js";
import type { Context } from "./context.js";

/**
 * Focuses a window ahead of an act, and says whether that has moved it, as a scrolling layout does. A name can then be
 * looked up anew, but a point among `targets` no longer means what the caller saw, and fails.
 */
export async function movesOnFocus(
  { services: { desktop }, sight }: Context,
  window: Surface,
  point: Point<"layout">,
  targets: readonly (string | undefined)[],
): Promise<boolean> {
  sight.signal.throwIfAborted();
  await desktop.focus(window, point, sight.scene);
  const now = (await desktop.scene()).surfaces.find(({ id }) => id === window.id);
  if (!now?.focused || sameRect(now.content, window.content)) return false;
  if (targets.every((target) => target !== undefined && parseTarget(target).form !== "point")) return true;
  throw new TruepointError("stale_view", `${JSON.stringify(window.title)} moved when it was given the focus.`, {
    fix: "Take a new screenshot, and read the point off that.",
  });
}
