import { changeLogOf } from "../../accessibility/change-log.js";
import { Memo } from "../../base/memo.js";
import { place } from "../placement/place.js";
import type { Frame } from "./element.js";
import { type Extent, Walk } from "./walk.js";

const walks = { whole: new Memo<string, Promise<Walk>>(), glance: new Memo<string, Promise<Walk>>() };

/** Reads a window, once for each look. What is given may have more than was asked for. */
export async function readWindow(frame: Frame, extent: Extent = "whole"): Promise<Walk> {
  const { cache, window } = frame;
  const read = (how: keyof typeof walks): Promise<Walk> => walks[how].get(cache, window.id, () => walkOf(frame, how));
  const walk = await (windowIfRead(frame) ?? read(extent === "whole" ? "whole" : "glance"));
  if (extent === "whole") return walk.extent === "whole" ? walk : read("whole");
  if (extent === "screen") await walk.fillScreen();
  return walk;
}

/** Where its toolkit leaves a place open, the screen is asked. */
async function walkOf(frame: Frame, extent: keyof typeof walks): Promise<Walk> {
  const { cache, window, appToolkit, toolkit } = frame;
  const { mark } = changeLogOf(frame.node.peer);
  const whole = extent === "whole";
  const root = await appToolkit.rootForWalk(frame, whole);
  const read = async (): Promise<Walk> => Walk.of(await place(frame, root), mark, extent);
  let walk = await read();
  await appToolkit.noteWalk(frame, walk.nodes, walk.cut.length > 0, whole);
  if (window.visible && !window.moving && !cache.scene.placeless)
    await toolkit.measure(walk.nodes, async () => (walk = await read()).nodes);
  return walk;
}

/** The most that has been read of a window in this look, if anything. */
export function windowIfRead({ cache, window }: Frame): Promise<Walk> | undefined {
  return walks.whole.peek(cache, window.id) ?? walks.glance.peek(cache, window.id);
}
