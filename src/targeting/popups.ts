import type { Node } from "../accessibility/node.js";
import type { Frame } from "./bind.js";

export async function openPopups(_frame: Frame): Promise<Node[]> {
  return [];
}
