import QuickLRU from "quick-lru";
import type { Node } from "../accessibility/node.js";
import type { RoleCounts } from "../toolkits/chromium/page-inventory.js";
import type { Point } from "../geometry/spaces.js";

/** From a page of Chromium's up to its frame. */
export interface Way {
  readonly views: readonly Node[];
  /** Of their children, by path. No view turns into a page, and no path is used again. */
  roles: ReadonlyMap<string, number>;
}

/** What targeting has learnt that stays true from one operation to the next. No box is ever kept. */
export class Memory {
  /** The frame of each window, by their ids, for when its twin makes the evidence a tie. */
  readonly frames = new QuickLRU<string, string>({ maxSize: 1000 });
  /** How many nodes each frame had, and each app's inventory. */
  readonly sizes = new QuickLRU<string, number>({ maxSize: 1000 });
  /** The large page that each frame of Chromium's showed. */
  readonly pages = new QuickLRU<string, { document: Node; roleCounts: RoleCounts }>({ maxSize: 1000 });
  /** The documents that gave no inventory, or none in time. */
  readonly unlisted = new QuickLRU<string, true>({ maxSize: 1000 });
  readonly ways = new QuickLRU<string, Way>({ maxSize: 1000 });
  /** The padding that GTK 4 leaves out, by its drift's key, as the pixels showed it; null where they did not. */
  readonly paddings = new QuickLRU<string, Point<"toolkit"> | null>({ maxSize: 10_000 });
}
