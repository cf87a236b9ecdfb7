import { changeLogOf } from "../../accessibility/change-log.js";
import { Memo } from "../../base/memo.js";
import { place } from "../placement/place.js";
import { allowanceOf } from "./allowance.js";
import type { Frame } from "./element.js";
import type { Sought } from "./sought.js";
import { type Extent, Walk } from "./walk.js";

type How = "glance" | "whole" | "whole unless long";

const walks = new Memo<string, Promise<Walk>>();
const keyOf = ({ window }: Frame, how: How): string => `${how} ${window.id}`;

/**
 * Reads a window, once for each look. What is given may have more than was asked for. With `sought`, the whole of a very
 * long page is what is in view and all that may be that.
 */
export async function readWindow(frame: Frame, extent: Extent = "whole", sought: Sought | null = null): Promise<Walk> {
  const read = (how: How): Promise<Walk> => walks.get(frame.cache, keyOf(frame, how), () => walkOf(frame, how));
  if (extent !== "whole") {
    const walk = await (windowIfRead(frame) ?? read("glance"));
    if (extent === "screen") await walk.fillScreen();
    return walk;
  }
  const known = await windowIfRead(frame);
  if (known?.extent === "whole") return known;
  const allowance = allowanceOf(frame);
  const asItIs = (walk: Walk): Walk => Object.assign(walk, { outOfTime: true });
  if (known && allowance.isSpent) return asItIs(known);
  if (!sought) return read("whole");
  const short = await read("whole unless long");
  if (!short.stopped) return walks.get(frame.cache, keyOf(frame, "whole"), async () => short);
  const glance = await read("glance");
  if (await allowance.searching(glance.seek(sought))) return glance;
  return allowance.isSpent ? asItIs(glance) : read("whole");
}

/** Where its toolkit leaves a place open, the screen is asked. */
async function walkOf(frame: Frame, extent: How): Promise<Walk> {
  const { cache, window, appToolkit, toolkit } = frame;
  const { mark } = changeLogOf(frame.node.peer);
  const whole = extent !== "glance";
  const root = await appToolkit.rootForWalk(frame, whole);
  const read = async (): Promise<Walk> => Walk.of(await place(frame, root), mark, extent);
  let walk = await read();
  await appToolkit.noteWalk(frame, walk.nodes, walk.cut.length > 0 || walk.stopped, whole);
  if (!walk.stopped && window.visible && !window.moving && !cache.scene.placeless)
    await toolkit.measure(walk.nodes, async () => (walk = await read()).nodes);
  return walk;
}

/** The most that has been read of a window in this look, if anything. */
export function windowIfRead(frame: Frame): Promise<Walk> | undefined {
  return walks.peek(frame.cache, keyOf(frame, "whole")) ?? walks.peek(frame.cache, keyOf(frame, "glance"));
}
