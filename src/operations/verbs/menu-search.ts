import { filterAsync, mapAsync } from "../../base/async.js";
import { TruepointError } from "../../contract/errors.js";
import { named } from "../../targeting/query/match.js";
import type { Element } from "../../targeting/tree/element.js";
import { nameOf } from "../../targeting/tree/naming.js";
import { itemsCalled } from "./menu-items.js";

/** Some toolkits have a node for each menu, as well as for the item that opens it. */
const maxDepth = 10;
const maxOffered = 12;

const isItem = async (element: Element): Promise<boolean> => (await element.role()).startsWith("menuitem");

async function below(element: Element, levels: number): Promise<Element[]> {
  if (levels === 0 || (await element.unlisted())) return [];
  return (
    await mapAsync(await element.children(), async (child) => [child, ...(await below(child, levels - 1))])
  ).flat();
}

/** The items of the closed menu that an item opens. */
export async function itemsUnder(item: Element): Promise<Element[]> {
  const own = await filterAsync(await below(item, 1), isItem);
  return own.length > 0 ? own : filterAsync(await below(item, 2), isItem);
}

async function pathOf(item: Element): Promise<string[]> {
  return mapAsync(await filterAsync(item.lineage.toReversed(), isItem), nameOf);
}

/**
 * The path to the one item of that name in a menu bar's closed menus. Null if no item is anything like it. An app may
 * fill a menu only as it opens, and its items are then not known.
 */
export async function pathInMenuBar(titles: Element[], name: string): Promise<string[] | null> {
  const items = await filterAsync((await mapAsync(titles, (title) => below(title, maxDepth))).flat(), isItem);
  const called = await itemsCalled(items, name);
  const paths = await mapAsync(called.length > 0 ? called : await named(items, name), pathOf);
  if (called.length === 1 || paths.length === 0) return paths[0] ?? null;
  const offered = paths.slice(0, maxOffered).map((path) => JSON.stringify(path.join(" > ")));
  const details = {
    fix: "Give the whole path of the one that you mean.",
    lastObserved: offered.join(", ") + (paths.length > maxOffered ? ", ..." : "."),
  };
  throw called.length > 1
    ? new TruepointError("ambiguous_target", `More than one menu has an item ${JSON.stringify(name)}.`, details)
    : new TruepointError("no_match", `No menu or item is called ${JSON.stringify(name)}.`, details);
}
