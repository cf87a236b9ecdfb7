import type { Surface } from "../../desktops/desktop.js";
import { surfaceIn } from "../../desktops/scene.js";
import { sameRect } from "../../geometry/rect.js";
import type { Point } from "../../geometry/spaces.js";
import { Outdated } from "../../policy/outdated.js";
import type { Context } from "../context.js";

/**
 * Focuses a window ahead of an act. If that has moved it, as a scrolling layout does, the act is aimed again: a name is
 * then looked up anew, but a point no longer means what the caller saw, and fails.
 */
export async function focusFirst(
  { services: { gate } }: Context,
  window: Surface,
  point: Point<"layout">,
): Promise<void> {
  await gate.focus(window, point);
  const now = surfaceIn(await gate.scene(), window);
  if (now?.focused && !sameRect(now.content, window.content))
    throw new Outdated("its window moved when it was focused");
}
