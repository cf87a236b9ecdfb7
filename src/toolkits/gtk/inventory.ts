import type { Application } from "../../accessibility/application.js";
import type { Inventory, Item } from "../../accessibility/inventory.js";
import type { Reference } from "../../accessibility/node.js";
import { States } from "../../accessibility/states.js";

type Row = [
  self: Reference,
  app: Reference,
  parent: Reference,
  index: number,
  childCount: number,
  interfaces: string[],
  name: string,
  role: number,
  description: string,
  states: number[],
];

/** One call in place of four for each node. Empty when the app has no such list, as GTK 3 until it has a direct connection. */
export async function readInventory(app: Application, withChildren: boolean): Promise<Inventory> {
  const { peer } = app;
  const cache = { destination: peer.name, path: "/org/a11y/atspi/cache", interface: "org.a11y.atspi.Cache" };
  const [rows] = await peer.callUnjudged<[Row[]]>({ ...cache, member: "GetItems" }).catch(() => [[]]);
  // Before at-spi2 2.18, a row had its children in the place of its index.
  const current = (rows ?? []).filter((row) => typeof row[3] === "number");
  return inventoryOf(current, withChildren);
}

export function inventoryOf(rows: Row[], withChildren = true): Inventory {
  const families = new Map<string, Row[]>();
  for (const row of withChildren ? rows : []) {
    const [[app], , [parentApp, parent]] = row;
    if (app === parentApp && !families.get(parent)?.push(row)) families.set(parent, [row]);
  }
  const items = new Map<string, Item>();
  for (const { 0: self, 4: childCount, 6: name, 7: role, 9: states } of rows) {
    const family = families.get(self[1])?.sort((a, b) => a[3] - b[3]) ?? [];
    const whole = family.length === childCount && family.every((child, index) => child[3] === index);
    const children = whole ? family.map(([[, path]]) => path) : null;
    // The count is -1 where the app will not give it.
    items.set(self[1], {
      role,
      name,
      states: new States(states),
      childCount: childCount < 0 ? undefined : childCount,
      children,
    });
  }
  return items;
}
