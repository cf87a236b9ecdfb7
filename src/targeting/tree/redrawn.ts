import { changeLogOf } from "../../accessibility/change-log.js";
import type { Element } from "./element.js";

/** The browser learns late that a page has replaced a control, and takes an action on it meanwhile without a word. */
export function isRedrawn({ lineage, node: { peer } }: Element): boolean {
  return lineage.some(
    ({ node, parent }) => parent?.space.document && changeLogOf(peer).keepsReplacing(parent.node.path, node.path),
  );
}
