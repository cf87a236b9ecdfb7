import { askCollection, pathsThatFit, ruleOf } from "../../accessibility/collection.js";
import { rectOf } from "../../accessibility/extents.js";
import type { Inventory, Item } from "../../accessibility/inventory.js";
import { mutexPerPeer } from "../../accessibility/mutex.js";
import type { Node, Reference } from "../../accessibility/node.js";
import type { Rect } from "../../geometry/spaces.js";

type Numbers = [x: number, y: number, width: number, height: number];

/** One object of a tree that is listed parents first. */
export type Branch = [
  self: Reference,
  facts: { Name: { value: string }; ChildCount: { value: number }; "Component.ScreenExtents"?: { value: Numbers } },
];

/** Never empty: that asks for every property, and ends Chromium. */
const properties = ["Name", "ChildCount", "Component.ScreenExtents"];
const maxGrowth = 1.5;
/** These calls are long, and others would time out behind many of them. */
const inTurn = mutexPerPeer();

/** The common roles of a page and how many nodes had each, the most common first. */
export type RoleCounts = readonly (readonly [role: number, count: number])[];

/**
 * A Chromium page in a few calls, through its document's Collection. Other roles than those of the census are left to be
 * asked, and so are states, apart from whether a node is hidden. Empty when the browser gives no usable list.
 *
 * Nothing limits `GetTree`, and the browser stands still while it answers. So a search that does have a limit comes first,
 * and the answer is null if the page has outgrown its census.
 */
export function readPageInventory(
  document: Node,
  roleCounts: RoleCounts,
  signal: AbortSignal,
): Promise<Inventory | null> {
  const roles = new Map<string, number>();
  const search = async ([role, count]: RoleCounts[number]): Promise<boolean> => {
    signal.throwIfAborted();
    const most = Math.ceil(count * maxGrowth) + 1;
    const paths = (await pathsThatFit(document, { roles: [role] }, most)) ?? [];
    for (const path of paths) roles.set(path, role);
    return paths.length < most;
  };
  const searchOthers = async (): Promise<void> => {
    for (const each of roleCounts.slice(1)) await search(each);
  };
  return inTurn(document.peer, async () => {
    if (!roleCounts[0] || !(await search(roleCounts[0]))) return null;
    const [branches, extents, hidden] = await Promise.all([
      askCollection<Branch>(document, "GetTree", "as", [ruleOf({}), properties]),
      document.extents("window"),
      pathsThatFit(document, { states: ["visible", "showing"], lacking: true }),
      searchOthers(),
    ]);
    return branches && extents && hidden ? pageInventoryOf(branches, extents, roles, new Set(hidden)) : new Map();
  });
}

/** The first branch is the document, whose `extents` in its window say how the screen's differ. */
export function pageInventoryOf(
  branches: Branch[],
  extents: Rect<"toolkit">,
  roles: ReadonlyMap<string, number>,
  hidden: ReadonlySet<string>,
): Inventory {
  const [originX = 0, originY = 0] = branches[0]?.[1]["Component.ScreenExtents"]?.value ?? [];
  // The numbers are signed, though their type is not.
  const inWindow = ([x, y, width, height]: Numbers): Rect<"toolkit"> | null =>
    rectOf([((x - originX) | 0) + extents.x, ((y - originY) | 0) + extents.y, width | 0, height | 0]);
  const items = new Map<string, Item>();
  const unfilled: { children: string[]; childCount: number }[] = [];
  for (const [[, path], facts] of branches) {
    const parent = unfilled.at(-1);
    if (parent && parent.children.push(path) === parent.childCount) unfilled.pop();
    const onScreen = facts["Component.ScreenExtents"]?.value;
    const item = {
      name: facts.Name.value,
      childCount: facts.ChildCount.value,
      children: [],
      role: roles.get(path),
      // A search leaves out the object at which it starts.
      hidden: items.size > 0 ? hidden.has(path) : undefined,
      extents: onScreen && inWindow(onScreen),
    };
    items.set(path, item);
    if (item.childCount > 0) unfilled.push(item);
  }
  // Only the counts tell whose child an object is, so one that was left out puts them all in doubt.
  return unfilled.length === 0 && items.size === branches.length ? items : new Map();
}

/** Whether anything in a page is expanded, as the opener of a popover or of a drop-down's list is. */
export async function hasExpanded(document: Node): Promise<boolean> {
  return (await pathsThatFit(document, { states: ["expanded"] }, 1))?.length !== 0;
}
