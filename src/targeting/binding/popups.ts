import type { Application } from "../../accessibility/application.js";
import type { Node } from "../../accessibility/node.js";
import { Memo, perObject } from "../../base/memo.js";
import type { Frame } from "../tree/element.js";
import { trueTitleOf } from "./bind.js";
import { topLevels } from "./top-levels.js";

const known = new Memo<Application, Promise<Node[][]>>();
const unsent = perObject(() => new Map<Application, Node[][]>());

/** Each open popup of the frame's app, as its outermost nodes. */
export function popupsIn({ cache, app, appToolkit, family }: Frame): Promise<Node[][]> {
  return known.get(cache, app, async () => {
    const tops = await topLevels(cache, app);
    const paired = new Set([...family.values()].map((frame) => (frame === "tie" ? null : frame.id)));
    // A frame that was left over by a tie is still a window.
    const titles = new Set([...family].flatMap(([window, frame]) => (frame === "tie" ? trueTitleOf(window) : [])));
    const isWindow = tops.map(({ id, name }) => paired.has(id) || titles.has(name));
    const popups = await appToolkit.openPopups(app, {
      frames: tops.filter((_, index) => isWindow[index]).map(({ node }) => node),
      others: tops.filter((_, index) => !isWindow[index]).map(({ node }) => node),
    });
    const { progress } = cache.services;
    if (progress.lastSentAt === null) unsent(progress).set(app, popups);
    return popups;
  });
}

/** What `popupsIn` last gave before the call sent anything, if it was asked. */
export function popupsBeforeSending({ cache, app }: Frame): Node[][] | undefined {
  return unsent(cache.services.progress).get(app);
}

/** The popups that belong to this window: an app's popups hold the keyboard for the one that has the focus. */
export async function popupsOf(frame: Frame): Promise<Node[][]> {
  const family = frame.cache.windows.filter((window) => frame.family.has(window));
  const owner = family.find(({ focused }) => focused) ?? family[0];
  return owner === frame.window ? popupsIn(frame) : [];
}
