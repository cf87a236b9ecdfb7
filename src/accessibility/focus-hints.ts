import { Node } from "./node.js";
import type { Peer } from "./peer.js";

const maxHints = 8;
const hints = new WeakMap<Peer, string[]>();

/** Notes what gains the focus in an app, which spares a search of its whole tree. */
export function followFocus(peer: Peer): void {
  peer.on("event", ({ detail, on, path }) => {
    if (detail === "focused" && on) noteFocus(new Node(peer, path));
  });
}

export function noteFocus({ peer, path }: Node): void {
  hints.set(peer, [path, ...(hints.get(peer) ?? []).filter((known) => known !== path)].slice(0, maxHints));
}

/** What lately gained the focus and still has it, the latest first. Each of an app's windows may have one. */
export async function focusedNodes(peer: Peer): Promise<Node[]> {
  const nodes = [...peer.plugs, peer].flatMap((each) => (hints.get(each) ?? []).map((path) => new Node(each, path)));
  const states = await Promise.all(nodes.map((node) => node.states()));
  return nodes.filter((_, index) => states[index]?.has("focused"));
}
