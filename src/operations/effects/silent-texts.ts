import type { AccessibilityEvent } from "../../accessibility/events.js";
import type { Node } from "../../accessibility/node.js";
import type { Recorder } from "../../accessibility/recording.js";
import { filterAsync, mapAsync } from "../../base/async.js";
import { perObject } from "../../base/memo.js";
import { limits } from "../../contract/limits.js";
import type { Element, Frame } from "../../targeting/tree/element.js";
import { isPassword, isShowing } from "../../targeting/tree/naming.js";
import { readWindow, windowIfRead } from "../../targeting/tree/read-window.js";

const maxTexts = 40;

/** Of an app: the fields and labels that the last look at each frame found, by the frame's path. */
const textsOf = perObject(() => new Map<string, Node[]>());

async function textsIn(frame: Frame): Promise<Node[]> {
  const { peer, path } = frame.node;
  const known = textsOf(peer).get(path);
  if (known && !windowIfRead(frame)) return known;
  const { nodes } = await readWindow(frame, "glance");
  const having = (role: string): Promise<Element[]> =>
    filterAsync(
      nodes,
      async (each) => (await each.role()) === role && (await isShowing(each)) && !(await isPassword(each)),
    );
  const texts = [...(await having("textbox")), ...(await having("label"))].slice(0, maxTexts);
  textsOf(peer).set(
    path,
    texts.map(({ node }) => node.fresh()),
  );
  return texts.map(({ node }) => node);
}

async function wordsOf(node: Node): Promise<string> {
  const fresh = node.fresh();
  return (await fresh.text(limits.textBytes)) ?? fresh.name();
}

/** For a toolkit that keeps silent when its app changes a text. Gives what compares them after the act, and speaks for it. */
export async function watchSilentTexts(recorder: Recorder, { frame }: Element): Promise<() => Promise<void>> {
  const nodes = await textsIn(frame);
  const before = await mapAsync(nodes, wordsOf);
  return async () => {
    for (const [index, text] of (await mapAsync(nodes, wordsOf)).entries()) {
      const { peer, path } = nodes[index] as Node;
      const event: AccessibilityEvent = {
        type: "Object.TextChanged",
        detail: "insert",
        on: false,
        path,
        child: null,
        text,
      };
      if (text !== before[index]) recorder.hear(peer, event);
    }
  };
}
