import { Node } from "../../accessibility/node.js";
import { isTimeout } from "../../accessibility/peer.js";
import { TruepointError } from "../../contract/errors.js";
import type { DesktopEvent } from "../../contract/events.js";
import { frameOf } from "../../targeting/binding/shell.js";
import { locateIn } from "../../targeting/placement/locate.js";
import type { Frame } from "../../targeting/tree/element.js";
import { isPassword } from "../../targeting/tree/naming.js";
import type { Context } from "../context.js";
import { describeElement, describeWindow } from "../targets/describe.js";
import type { Note } from "./buffer.js";
import type { Subscription } from "./subscription.js";

/** The frames that are in scope now. It notes their apps in the subscription. */
export async function framesOf({ cache }: Context, subscription: Subscription): Promise<Frame[]> {
  const surfaces = await subscription.surfacesIn(cache);
  const bound = await Promise.all(
    surfaces.map((each) => frameOf(cache, cache.windowOf(each) ?? each).catch(nullIfExpected)),
  );
  const frames = bound.filter((frame) => frame !== null && typeof frame !== "string");
  for (const { node, window } of frames)
    for (const { name } of [node.peer, ...node.peer.plugs]) subscription.apps.set(name, window);
  return frames;
}

/** Null for an event that is not to be told, and `lost` when its app does not answer. */
export async function describeNote(
  context: Context,
  subscription: Subscription,
  frames: Frame[],
  note: Note,
): Promise<DesktopEvent | "lost" | null> {
  const { kind, time, detail } = note;
  const source = "window" in note ? note.window : subscription.apps.get(note.peer.name);
  // The connection that polls may have another guard than the one that started it.
  if (!source || context.services.gate.access.refusalOf(source)) return null;
  const event = { kind, time, detail, app: source.app, window: null, element: null };
  if ("window" in note) {
    // It may have moved since; one that has closed is told as it was last seen.
    const window = context.cache.windows.find(({ id }) => id === note.window.id) ?? note.window;
    return { ...event, window: describeWindow({ ...note.window, bounds: window.bounds }, context.view) };
  }
  try {
    const node = new Node(note.peer, note.path);
    const ours = frames.filter((frame) => frame.node.peer === note.peer || frame.node.peer.plugs.has(note.peer));
    const element = await locateIn(ours, node);
    const ofContent = kind !== "focus" && kind !== "state";
    if (!element) {
      // What has gone may have been a password, or in another of the app's windows.
      const gone = (await node.states()).has("defunct");
      return gone && !ofContent && subscription.scope.window === undefined ? event : null;
    }
    // Even the number and the times of these would tell of a password.
    if (ofContent && (await Promise.all(element.lineage.map(isPassword))).includes(true)) return null;
    return {
      ...event,
      window: describeWindow(element.frame.window, context.view),
      element: await describeElement(context, element, false),
    };
  } catch (error) {
    return isTimeout(error) ? "lost" : nullIfExpected(error);
  }
}

function nullIfExpected(error: unknown): null {
  if (error instanceof TruepointError) return null;
  throw error;
}
