import type { Rect } from "../geometry/spaces.js";
import { States } from "./states.js";

/** What an app said of one object when it was asked about many at once. What it did not say is undefined. */
export interface Item {
  readonly role?: number;
  readonly name?: string;
  readonly states?: States;
  /** Whether it is neither visible nor showing. */
  readonly hidden?: boolean;
  /** In its window. */
  readonly extents?: Rect<"toolkit"> | null;
  readonly childCount?: number;
  /** Their paths. Null unless exactly one item claims each place: toolkits leave some objects out. */
  readonly children?: string[] | null;
}

/** By path. It is read for one operation, like every other fact. */
export type Inventory = ReadonlyMap<string, Item>;
