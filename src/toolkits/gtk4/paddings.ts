import QuickLRU from "quick-lru";
import { perObject } from "../../base/memo.js";
import type { Point } from "../../geometry/spaces.js";
import type { Element } from "../../targeting/tree/element.js";

/** An app's paddings as the screen showed them, by their drift's key. Null where it did not. No box is ever kept. */
const paddingsOfPeer = perObject(() => new QuickLRU<string, Point<"toolkit"> | null>({ maxSize: 10_000 }));

export const paddingsOf = ({ node }: Element): ReturnType<typeof paddingsOfPeer> => paddingsOfPeer(node.peer);
