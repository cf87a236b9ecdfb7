import { embedded } from "../../accessibility/node.js";
import { limits } from "../../contract/limits.js";
import { controlRoles } from "../../contract/roles.js";
import type { Element } from "../../targeting/tree/element.js";

/** Where runs of text have no nodes: a container's text, without that of its children. */
export async function ownWords(element: Element): Promise<string> {
  if (controlRoles.has(await element.role())) return "";
  return ((await element.node.text(limits.textBytes + 1)) ?? "").replaceAll(embedded, "").trim();
}
