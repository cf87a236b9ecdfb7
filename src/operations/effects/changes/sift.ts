import { Node } from "../../../accessibility/node.js";
import { type Peer, rootPath } from "../../../accessibility/peer.js";
import type { Note } from "../../../accessibility/recording.js";
import { filterAsync, mapAsync } from "../../../base/async.js";
import { limits } from "../../../contract/limits.js";

/** How many of an app's notes are looked into. */
const maxNotes = 600;

export interface Noted {
  readonly node: Node;
  readonly note: Note;
  /** Its parent first. Of one that has gone, as many as are still known. */
  readonly ancestors: readonly Node[];
}

/** An app's notes, without those on what is hidden, and those that lie within something that came or went as a whole. */
export interface Sifted {
  readonly came: Noted[];
  readonly went: Noted[];
  readonly changed: Noted[];
  /** How many notes were not looked into. */
  readonly left: number;
}

/** Asks only for states and parents, which is far cheaper than to place a node. */
export async function sift(peer: Peer, all: readonly Note[]): Promise<Sifted> {
  const byPath = new Map(all.map((note) => [note.path, note]));
  const nodes = new Map<string, Node>();
  const shared = (node: Node): Node => nodes.get(node.id) ?? (nodes.set(node.id, node), node);
  const nodeAt = (path: string): Node => shared(new Node(peer, path));
  const shows = async (path: string): Promise<boolean> => (await nodeAt(path).states()).has("showing");

  async function ancestorsOf(start: Node): Promise<Node[]> {
    const line: Node[] = [];
    for (let node = start; line.length < limits.treeDepth;) {
      const note = node.peer === peer ? byPath.get(node.path) : undefined;
      const parent = note?.parent && !note.presence?.now ? nodeAt(note.parent) : await node.parent();
      if (!parent || (parent.path === rootPath && parent.peer === peer)) break;
      line.push((node = shared(parent)));
    }
    return line;
  }

  const came = ({ presence }: Note): boolean => presence?.before === false && presence.now;
  const went = ({ presence }: Note): boolean => presence?.before === true && !presence.now;
  const stayed = ({ presence, facets }: Note): boolean =>
    (presence?.before ?? true) &&
    (presence?.now ?? true) &&
    [...facets].some((facet) => facet !== "children" && facet !== "presence");
  // What a container has gained or lost stands for all inside it, so that comes first.
  const wanted = all.filter((note) => came(note) || went(note) || stayed(note));
  const notes = wanted.toSorted((a, b) => Number(b.parent !== null) - Number(a.parent !== null)).slice(0, maxNotes);

  const seen = await filterAsync(notes, async (note) => {
    if (!went(note)) return shows(note.path);
    if (note.isPopup) return true;
    return note.parent === null
      ? !(await nodeAt(note.path).states()).has("defunct")
      : !(await nodeAt(note.parent).isHidden());
  });
  const noted = await mapAsync(seen, async (note) => {
    const node = nodeAt(note.path);
    return { node, note, ancestors: await ancestorsOf(node) };
  });
  const wholes = new Set(noted.filter(({ note }) => !stayed(note)).map(({ node }) => node.id));
  // A popup may come inside a window of its own, which has no place.
  const outermost = noted.filter(({ note, ancestors }) => note.isPopup || !ancestors.some(({ id }) => wholes.has(id)));
  const isPartOfWhole = outermost.some(({ note }) => !stayed(note));
  return {
    came: outermost.filter(({ note }) => came(note)),
    went: outermost.filter(({ note }) => went(note)),
    changed: outermost.filter(({ note }) => stayed(note)),
    left: isPartOfWhole ? 0 : wanted.length - notes.length,
  };
}
