import { changeLogOf } from "../../accessibility/change-log.js";
import { Memo } from "../../base/memo.js";
import { place } from "../placement/place.js";
import type { Frame } from "./element.js";
import { Walk } from "./walk.js";

const walks = new Memo<string, Promise<Walk>>();

/** Reads a whole window, once for each look. Where its toolkit leaves a place open, the screen is asked. */
export function readWindow(frame: Frame): Promise<Walk> {
  const { cache, window, appToolkit, toolkit } = frame;
  return walks.get(cache, window.id, async () => {
    const { mark } = changeLogOf(frame.node.peer);
    const root = await appToolkit.rootForWalk(frame);
    const read = async (): Promise<Walk> => Walk.of(await place(frame, root), mark);
    let walk = await read();
    await appToolkit.noteWalk(frame, walk.nodes, walk.cut.length > 0);
    if (window.visible && !window.moving && !cache.scene.placeless)
      await toolkit.measure(walk.nodes, async () => (walk = await read()).nodes);
    return walk;
  });
}

/** The result of `readWindow`, if something has asked for it in this look. */
export function windowIfRead({ cache, window }: Frame): Promise<Walk> | undefined {
  return walks.peek(cache, window.id);
}
