import { setTimeout as sleep } from "node:timers/promises";
import type { Node } from "./node.js";

const pollMs = 10;

/**
 * Firefox fetches each kind of fact from its pages only once someone has asked for it, and answers that first question
 * with nothing. So each kind is asked for, extents last, and the document is returned once its extents have come.
 */
export async function wakeDocument(document: Node): Promise<Node> {
  const [first = document] = await document.children();
  const facts = (node: Node): Promise<unknown>[] => [
    node.name(),
    node.description(),
    node.attributes(),
    node.actions(),
  ];
  await Promise.all([...facts(document.again()), ...facts(first.again()), first.again().text(1)]);

  const deadline = performance.now() + document.peer.timeoutMs / 2;
  for (let fresh = document.again(); ; fresh = document.again()) {
    const [extents, states] = await Promise.all([fresh.extents("window"), fresh.states()]);
    if (extents || !states.has("showing") || performance.now() > deadline) return fresh;
    await sleep(pollMs);
  }
}
