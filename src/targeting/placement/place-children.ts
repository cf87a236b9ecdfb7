import { Application } from "../../accessibility/application.js";
import type { Node } from "../../accessibility/node.js";
import { atspiRole } from "../../accessibility/roles.js";
import { toolkitAt, toolkitOfApp } from "../binding/choose-toolkit.js";
import type { Element } from "../tree/element.js";
import { doubtingStrays } from "./strays.js";

/** Gives children their places, each by the profile that it belongs to. */
export async function placeChildren(parent: Element, nodes: Node[]): Promise<Element[]> {
  const { toolkit } = parent;
  if (!toolkit.hostsPages && nodes.every(({ peer }) => peer === parent.node.peer))
    return doubtingStrays(parent, await toolkit.placeChildren(parent, nodes));
  const subtrees = await Promise.all(nodes.map((node) => subtreeAt(parent, node)));
  const own = await toolkit.placeChildren(
    parent,
    nodes.filter((_, index) => !subtrees[index]),
  );
  const byNode = new Map((await doubtingStrays(parent, own)).map((child) => [child.node, child]));
  return nodes.flatMap((node, index) => subtrees[index] ?? byNode.get(node) ?? []);
}

/** Null unless a web document or another process starts at the node. */
async function subtreeAt(parent: Element, start: Node): Promise<Element | null> {
  const isForeign = start.peer !== parent.node.peer;
  if (!isForeign && (await start.role()) !== atspiRole.documentWeb) return null;
  const app = isForeign ? new Application(start.peer) : parent.frame.app;
  const toolkit = await toolkitAt(start, isForeign ? await toolkitOfApp(app) : parent.toolkit, app);
  const { node, space, extents } = await toolkit.placeSubtree(parent, start);
  return parent.child(node, space, extents, { toolkit });
}
