import QuickLRU from "quick-lru";
import { perObject } from "../base/memo.js";
import type { States } from "./states.js";

/** About what one large window has. */
const maxNodes = 4000;
const maxNameLength = 256;

/**
 * What was last read or heard of a node. It is never taken for the present: it tells an event from one that changes
 * nothing, and says what a node was that has gone.
 */
export interface Known {
  role?: number;
  name?: string;
  states?: States;
  /** Whether some container had it. */
  listed?: boolean;
  /** Their paths. */
  children?: readonly string[];
}

class LastKnown {
  readonly #nodes = new QuickLRU<string, Known>({ maxSize: maxNodes });

  get(path: string): Known | undefined {
    return this.#nodes.peek(path);
  }

  /** For writing to. */
  of(path: string): Known {
    const known = this.#nodes.get(path);
    if (known) return known;
    const fresh = {};
    this.#nodes.set(path, fresh);
    return fresh;
  }

  noteChildren(path: string, children: readonly string[]): void {
    if (children.length > maxNodes) return;
    this.of(path).children = children;
    for (const child of children) this.of(child).listed = true;
  }
}

export const lastKnownOf = perObject(() => new LastKnown());

/** As much of a name as is kept. */
export const knownPart = (name: string): string => name.slice(0, maxNameLength).replace(/[\ud800-\udbff]$/, "");
