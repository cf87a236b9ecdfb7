import { rowRoles } from "../../contract/roles.js";
import type { Element } from "./element.js";

/** A table may have its rows in groups. */
export async function rowsOf(list: Element, levels = 2): Promise<Element[]> {
  const rows = (await list.children()).map(async (child) => {
    if (rowRoles.has(await child.role())) return [child];
    return levels > 1 ? rowsOf(child, levels - 1) : [];
  });
  return (await Promise.all(rows)).flat();
}
