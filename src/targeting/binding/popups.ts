import type { Node } from "../../accessibility/node.js";
import { openPopups } from "../../accessibility/popups.js";
import { type Frame, topLevels, trueTitleOf } from "./bind.js";

/** Each open popup of the frame's app, as its outermost nodes. */
export function popupsIn({ cache, app, toolkit, family }: Frame): Promise<Node[][]> {
  return cache.once(`popups ${app.peer.name}`, async () => {
    const tops = await topLevels(cache, app);
    const paired = new Set([...family.values()].map((frame) => (frame === "tie" ? null : frame.id)));
    // A frame that was left over by a tie is still a window.
    const titles = new Set([...family].flatMap(([window, frame]) => (frame === "tie" ? trueTitleOf(window) : [])));
    const isWindow = tops.map(({ id, name }) => paired.has(id) || titles.has(name));
    return openPopups(app, toolkit, {
      frames: tops.filter((_, index) => isWindow[index]).map(({ node }) => node),
      others: tops.filter((_, index) => !isWindow[index]).map(({ node }) => node),
    });
  });
}

/** The popups that belong to this window: an app's popups hold the keyboard for the one that has the focus. */
export async function popupsOf(frame: Frame): Promise<Node[][]> {
  const family = frame.cache.windows.filter((window) => frame.family.has(window));
  const owner = family.find(({ focused }) => focused) ?? family[0];
  return owner === frame.window ? popupsIn(frame) : [];
}
