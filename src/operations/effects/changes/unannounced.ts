import { type Known, lastKnownOf } from "../../../accessibility/last-known.js";
import { Node } from "../../../accessibility/node.js";
import { type Peer, rootPath } from "../../../accessibility/peer.js";
import { Note } from "../../../accessibility/recording.js";
import { filterAsync, mapAsync } from "../../../base/async.js";
import { limits } from "../../../contract/limits.js";
import { popupsBeforeSending, popupsIn } from "../../../targeting/binding/popups.js";
import type { Element, Frame } from "../../../targeting/tree/element.js";

/** So many containers are listed anew, each with so many children at most. */
const most = { containers: 40, children: 200 };

function noteOn({ path }: Node, isThere: boolean, isPopup = false): Note {
  const note = Object.assign(new Note(path), { isPopup });
  note.appear(isThere);
  return note;
}

const isNew = ({ peer, path }: Node, since: number): boolean =>
  (lastKnownOf(peer).get(path)?.foundAt ?? -Infinity) >= since;

/** The popups that have opened and closed. Nothing is known where the act did not look at them before it was sent. */
export async function popupNotes(frame: Frame): Promise<Note[]> {
  const before = popupsBeforeSending(frame);
  if (!before) return [];
  const now = await popupsIn(frame);
  const only = (a: Node[][], b: Node[][]): Node[] => {
    const ids = new Set(b.flat().map(({ id }) => id));
    return a.filter((popup) => !popup.some(({ id }) => ids.has(id))).flat();
  };
  return [
    ...only(now, before).map((node) => noteOn(node, true, true)),
    ...only(before, now).map((node) => noteOn(node, false, true)),
  ];
}

/**
 * A page may come without a word, while the one before it says that it goes, or a control in it announces itself. So the
 * containers that have changed, and those above what nobody has listed, are compared with how they were last listed.
 */
export async function newcomerNotes(peer: Peer, notes: readonly Note[], since: number): Promise<Note[]> {
  const known = lastKnownOf(peer);
  const parents = new Map<string, Promise<Node | null>>();
  async function listedFrom(start: Node): Promise<Node[]> {
    let node: Node | null = start;
    for (let depth = 0; node?.peer === peer && node.path !== rootPath && depth < limits.treeDepth; depth++) {
      const { children, listed }: Known = known.get(node.path) ?? {};
      if (children && listed && !isNew(node, since)) return [node];
      if (!parents.has(node.path)) parents.set(node.path, node.parent());
      node = (await parents.get(node.path)) ?? null;
    }
    return [];
  }
  const stirred = notes.filter(({ facets, events }) => facets.has("children") && events > 0).slice(-most.containers);
  const found = await mapAsync(stirred, ({ path }) => listedFrom(new Node(peer, path)));
  const containers = await filterAsync(
    [...new Map(found.flat().map((node) => [node.path, node])).values()],
    async (node) => (await node.childCount()) <= most.children && !(await node.states()).has("managesDescendants"),
  );
  const children = (await mapAsync(containers, (node) => node.children())).flat();
  return children.filter((child) => child.peer === peer && isNew(child, since)).map((child) => noteOn(child, true));
}

/** What has come beside the target or a container of it. Those were listed to aim, and are again to place the target now. */
export async function neighbourNotes(target: Element, since: number): Promise<Note[]> {
  const containers = await filterAsync(target.lineage.slice(1), async (each) => !(await each.unlisted()));
  const children = (await mapAsync(containers, ({ node }) => node.children())).flat();
  return children.filter((child) => isNew(child, since)).map((child) => noteOn(child, true));
}
