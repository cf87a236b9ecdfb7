import { limits } from "../contract/limits.js";
import type { Node } from "./node.js";
import { publicRole } from "./roles.js";

const maxLevels = 4;

/** For a node without a name: the text of what labels it, or else the first label inside it. */
export async function borrowedName(node: Node): Promise<string> {
  const [label] = await node.labels();
  return (await label?.text(limits.targetLength)) || firstLabel(node, maxLevels);
}

async function firstLabel(node: Node, levels: number): Promise<string> {
  if (publicRole(await node.role()) === "label") return node.name();
  const children = levels > 0 ? await node.children() : [];
  return (await Promise.all(children.map((child) => firstLabel(child, levels - 1)))).find(Boolean) ?? "";
}
