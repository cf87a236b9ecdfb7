import type { Progress } from "../../base/progress.js";
import type { Node } from "../../accessibility/node.js";

/**
 * Firefox fetches each kind of fact from its pages only once someone has asked for it, and answers that first question
 * with nothing. So each kind is asked for, extents last, and the document is returned once its extents have come.
 */
export async function wakeDocument(document: Node, progress: Progress): Promise<Node> {
  const [first = document] = await document.children();
  const facts = (node: Node): Promise<unknown>[] => [
    node.name(),
    node.description(),
    node.attributes(),
    node.actions(),
  ];
  await Promise.all([...facts(document.fresh()), ...facts(first.fresh()), first.fresh().text(1)]);

  let fresh = document;
  await progress.poll(async () => {
    fresh = document.fresh();
    const [extents, states] = await Promise.all([fresh.extents("window"), fresh.states()]);
    return extents !== null || !states.has("showing");
  }, document.peer.timeoutMs / 2);
  return fresh;
}
